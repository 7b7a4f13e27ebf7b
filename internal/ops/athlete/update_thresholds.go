package athlete

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

type thresholdInput struct {
	MaxHR         domain.Opt             `json:"max_hr" min:"100" max:"240"`
	RestingHR     domain.Opt             `json:"resting_hr" min:"25" max:"120"`
	ThresholdHR   domain.Opt             `json:"threshold_hr" min:"80" max:"220"`
	ThresholdPace op.Pace                `json:"threshold_pace" doc:"4:30/km or 7:15/mi."`
	VMAKmh        domain.Opt             `json:"vma_kmh" min:"6" max:"27"`
	FTPW          domain.Opt             `json:"ftp_w" min:"30" max:"700" doc:"For cycling unless sport is run."`
	CSS           op.Pace                `json:"css" doc:"1:45/100 m."`
	Sport         domain.Sport           `json:"sport" doc:"Limits heart rates to one sport."`
	EffectiveFrom domain.Date            `json:"effective_from" doc:"YYYY-MM-DD. Default: the whole history for a first value, else today."`
	Forget        []domain.ThresholdKind `json:"forget_thresholds" doc:"Drops the athlete's own values, back to estimates."`
}

// stated lists the thresholds that the arguments give.
func (in thresholdInput) stated() ([]domain.Threshold, error) {
	const slowestRun, fastestRun, slowestSwim, fastestSwim = 1000.0 / 900, 1000.0 / 150, 100.0 / 300, 100.0 / 50
	if speed, ok := in.ThresholdPace.Get(); ok && (speed < slowestRun || speed > fastestRun) {
		return nil, domain.Errorf(domain.Invalid, "threshold_pace: Give a pace from 2:30/km to 15:00/km.")
	}
	if speed, ok := in.CSS.Get(); ok && (speed < slowestSwim || speed > fastestSwim) {
		return nil, domain.Errorf(domain.Invalid, "css: Give a pace from 0:50/100 m to 5:00/100 m.")
	}
	var thresholds []domain.Threshold
	add := func(kind domain.ThresholdKind, sport domain.Sport, value domain.Opt) {
		if value.Known() {
			thresholds = append(thresholds, domain.Threshold{Kind: kind, Sport: sport, Value: value.Or(0), Origin: domain.Declared, Source: domain.SourceManual})
		}
	}
	add(domain.MaxHR, in.Sport, in.MaxHR)
	add(domain.RestingHR, "", in.RestingHR)
	add(domain.ThresholdHR, in.Sport, in.ThresholdHR)
	add(domain.ThresholdSpeed, domain.Run, in.ThresholdPace.Opt)
	add(domain.VMA, domain.Run, in.VMAKmh.Times(1/3.6))
	add(domain.FTP, cmp.Or(in.Sport, domain.Ride), in.FTPW)
	add(domain.CSS, domain.Swim, in.CSS.Opt)
	return thresholds, nil
}

func updateThresholds(ctx context.Context, v *history.View, tx *store.Tx, by store.Author, in thresholdInput) ([]domain.Finding, error) {
	stated, err := in.stated()
	if err != nil {
		return nil, err
	}
	was, err := ownThresholds(ctx, tx)
	if err != nil {
		return nil, err
	}
	all, err := tx.Thresholds(ctx)
	if err != nil {
		return nil, err
	}
	recorded := all.On(v.Today, cmp.Or(in.Sport, domain.Run))
	var changes []domain.Finding
	var kept domain.Thresholds
	for _, t := range was {
		if !slices.Contains(in.Forget, t.Kind) || (in.Sport != "" && t.Sport != in.Sport) {
			kept = append(kept, t)
		} else if err := tx.DeleteThreshold(ctx, t); err != nil {
			return nil, err
		}
	}
	for _, kind := range in.Forget {
		changes = append(changes, domain.Say("athlete.forgotten", domain.Word("threshold", "threshold."+string(kind))))
	}
	for _, t := range stated {
		t = dated(t, kept, in.EffectiveFrom, v.Today)
		if err := tx.PutThreshold(ctx, t); err != nil {
			return nil, err
		}
		title, value := domain.Word("threshold", "threshold."+string(t.Kind)), domain.Text("value", newThreshold(v.Words, t).Text)
		if t.From.IsZero() {
			changes = append(changes, domain.Say("athlete.from_start", title, value))
		} else {
			changes = append(changes, domain.Say("athlete.from_date", title, value, domain.OnDate("date", t.From)))
		}
	}
	now, err := ownThresholds(ctx, tx)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(now.On(cmp.Or(in.EffectiveFrom, v.Today), cmp.Or(in.Sport, domain.Run))); err != nil && len(stated) > 0 {
		return nil, err
	}
	if beats, given := in.ThresholdHR.Get(); given && !in.MaxHR.Known() && recorded.Value(domain.MaxHR).Or(math.Inf(1)) <= beats {
		changes = append(changes, domain.Say("athlete.above_max", domain.Num("max", domain.UnitHeartRate, recorded[domain.MaxHR].Value)))
	}
	return changes, tx.Journal(ctx, by, "thresholds", was, now)
}

func ownThresholds(ctx context.Context, tx *store.Tx) (domain.Thresholds, error) {
	all, err := tx.Thresholds(ctx)
	return slices.DeleteFunc(all, func(t domain.Threshold) bool { return t.Source != domain.SourceManual }), err
}

// dated settles from when a stated value holds. The athlete's first word on a
// threshold corrects the whole history; a later one is a change from today,
// unless it repeats the value or mends one that was given earlier today.
func dated(t domain.Threshold, own domain.Thresholds, chosen, today domain.Date) domain.Threshold {
	t.From, t.SetOn = chosen, today
	own = slices.DeleteFunc(slices.Clone(own), func(other domain.Threshold) bool { return other.Sport != t.Sport })
	held, known := own.On(cmp.Or(chosen, today), t.Sport)[t.Kind]
	switch {
	case known && held.Value == t.Value:
		return held
	case !known || !chosen.IsZero():
	case held.From.IsZero() && held.SetOn == today && held.Origin == t.Origin:
		t.From = 0
	default:
		t.From = today
	}
	return t
}

// checkOrder refuses heart rates that contradict each other.
func checkOrder(inForce domain.InForce) error {
	var lower domain.Threshold
	for _, kind := range []domain.ThresholdKind{domain.RestingHR, domain.ThresholdHR, domain.MaxHR} {
		t, known := inForce[kind]
		if !known {
			continue
		}
		if t.Value <= lower.Value {
			return domain.Errorf(domain.Invalid, "%s (%.0f) must be above %s (%.0f). Give both to change them together; nothing was saved.",
				t.Kind, t.Value, lower.Kind, lower.Value)
		}
		lower = t
	}
	return nil
}
