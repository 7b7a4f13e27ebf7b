package web

import (
	"encoding/json"
	"net/http"
	"sync"

	"github.com/pacer-coach/pacer/internal/front/wire"
)

// progressType is what progress.js and coach.js accept: a line of JSON for each
// report. The reply itself carries them, so no replica has to remember a task.
const progressType = "application/x-ndjson"

// progressLine says how far a long action is. The last has Ended set.
type progressLine struct {
	Stage   string   `json:"stage,omitempty"`
	Percent *int64   `json:"percent,omitempty"`
	Ended   bool     `json:"ended,omitempty"`
	Problem string   `json:"problem,omitempty"`
	Notices []string `json:"notices,omitempty"`
	Remarks []string `json:"remarks,omitempty"`
}

type progress struct {
	mu sync.Mutex
	w  http.ResponseWriter
}

func (p *progress) send(line progressLine) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := json.NewEncoder(p.w).Encode(line); err != nil {
		return err
	}
	return http.NewResponseController(p.w).Flush()
}

// stage names the next part of a long action, and returns what counts it off.
// Call that, or [Visit.begin], only once the request has been read.
func (v *Visit) stage(code string) func(done, total int64) {
	wire.AllowTime(v.W)
	name, told := v.say(code), int64(-1)
	return func(done, total int64) {
		if percent := 100 * done / max(total, 1); percent != told {
			told = percent
			v.report(progressLine{Stage: name, Percent: &percent})
		}
	}
}

// begin names a part of a long action whose length is not known.
func (v *Visit) begin(code string) {
	wire.AllowTime(v.W)
	v.report(progressLine{Stage: v.say(code)})
}

func (v *Visit) report(line progressLine) {
	if v.R.Header.Get("Accept") != progressType {
		return
	}
	if v.progress == nil {
		v.W.Header().Set("Content-Type", progressType)
		v.W.Header().Set("X-Accel-Buffering", "no")
		v.progress, v.sent = &progress{w: v.W}, true
	}
	_ = v.progress.send(line) // the action ends with the request's context
}

func (v *Visit) endProgress() error {
	return v.progress.send(progressLine{Ended: true, Problem: v.told.Problem, Notices: v.told.Notices, Remarks: v.told.Remarks})
}
