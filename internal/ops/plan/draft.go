package plan

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

// order is all that a draft is made from, beside the athlete's data: a request,
// or the Monday from which a review writes the running plan again.
type order struct {
	Request plan.Request `json:"r,omitzero"`
	Monday  domain.Date  `json:"m,omitzero"`
}

// offer is a draft with the Monday that it writes from.
type offer struct {
	plan.Draft
	monday domain.Date
	// before are the settings from which that Monday can be written again.
	before plan.Settings
}

// draft carries an order out. It is a function of the stored data alone, so
// applying can repeat it and see whether anything has changed.
func (d *desk) draft(o order) offer {
	a, running := d.Runner, d.Plan.Request
	switch r := o.Request; {
	case d.Active && r.Type == "":
		from := d.Plan.ForWeek(o.Monday)
		return offer{plan.Revise(a, from, o.Monday, d.staying(o.Monday)), o.Monday, from.Settings}
	case d.Active && r.Type == running.Type && r.From.IsZero() && r.To.IsZero() && r.Race.Date == running.Race.Date &&
		r.Race.DistanceM == running.Race.DistanceM && comingMonday(d.Today) <= running.To:
		monday := max(comingMonday(d.Today), running.From.Monday())
		from := d.Plan.ForWeek(monday)
		draft := plan.Reschedule(a, from, r, monday, d.staying(monday))
		before := draft.Settings
		before.From, before.To, before.Base, before.Repeated, before.Rested = from.From, from.To, from.Base, from.Repeated, from.Rested
		before.WalkRunWeeks, before.Beginner = from.WalkRunWeeks, from.Beginner
		return offer{draft, monday, before}
	default:
		start := comingMonday(d.Today)
		if !r.From.IsZero() {
			start = max(r.From, d.Today)
		}
		staying := d.staying(start)
		draft := plan.Draw(a, r, staying)
		if draft.Feasible { // what is left of the old plan's week passes to the new one
			draft.Sessions = staying.Where(d.owns).With(draft.Sessions...)
		}
		return offer{draft, start.Monday(), draft.Settings}
	}
}

// staying is the calendar without the plan's own workouts from a day on.
func (d *desk) staying(from domain.Date) plan.Log {
	return d.Ahead.Where(func(s plan.Session) bool { return s.Date < from || !d.owns(s) })
}

func (d *desk) owns(s plan.Session) bool {
	_, own := d.Plan.Own(s.Entry)
	return own && d.Active
}

// seal changes with anything that the athlete saw in a draft, and with the plan that it would replace.
func (d *desk) seal(o order, made offer) string {
	seen, _ := json.Marshal([]any{o, made.Sessions, d.Runner.Constraints}) // plain data
	revision, _ := json.Marshal(d.Plan.Revision)
	return domain.ShortID(d.Athlete.ID.String(), string(revision), string(seen))
}

// token is a draft as its seal and its order, since a preview saves nothing.
func (d *desk) token(o order, made offer) string {
	var packed bytes.Buffer
	deflater, _ := flate.NewWriterDict(&packed, flate.BestCompression, []byte(orderWords)) // the level is valid
	_ = json.NewEncoder(deflater).Encode(o)                                                // plain data, into memory
	_ = deflater.Close()
	return d.seal(o, made) + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// orderWords primes the compression, which keeps a token short enough for a model to copy.
const orderWords = `"strength_days":["mon","wed","fri"],"long_day":"sun","days":["tue","thu","sat","sun"],"from":"2026-","to":"2027-","ascent_m":` +
	`{"r":{"type":"marathon","race":{"id":"","name":"","date":"2026-","distance_m":21097.5,"target_s":,"priority":"A"},"runs":`

func readToken(token string) (seal string, o order, err error) {
	const longestOrder = 4 << 10
	seal, text, _ := strings.Cut(strings.TrimSpace(token), ".")
	packed, err := base64.RawURLEncoding.DecodeString(text)
	if err == nil {
		err = json.NewDecoder(io.LimitReader(flate.NewReaderDict(bytes.NewReader(packed), []byte(orderWords)), longestOrder)).Decode(&o)
	}
	if err != nil || (o.Request.Type != "" && checkRequest(o.Request) != nil) || (o.Request.Type == "" && o.Monday.IsZero()) {
		return "", o, domain.Errorf(domain.Invalid, "draft: That is not a draft. Copy the draft of preview_plan or review_week exactly.")
	}
	return seal, o, nil
}
