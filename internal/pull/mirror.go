package pull

import (
	"cmp"
	"context"
	"time"

	"github.com/pacer-coach/pacer/internal/derive"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/influx"
	"github.com/pacer-coach/pacer/internal/store"
)

// The InfluxDB mirror is the one connection that a sync writes to. It comes
// last, so it takes along what the others have just brought.

func (r *run) writeMirror(ctx context.Context, credentials domain.Credentials) error {
	athlete, err := r.scope.Athlete(ctx)
	if err := cmp.Or(err, derive.Drain(ctx, r.scope)); err != nil {
		return err
	}
	zone := cmp.Or(domain.LoadZone(athlete.TimeZone), r.sources.MachineZone)
	pending, err := r.scope.Unmirrored(ctx, zone.String())
	if err != nil {
		return err
	}
	var mirror *influx.Mirror
	if len(pending) > 0 {
		if mirror, err = (&influx.Client{HTTP: r.sources.Influx, Credentials: credentials}).Mirror(ctx, athlete.Name, zone); err != nil {
			return err
		}
	}
	for _, item := range pending {
		if r.options.Progress != nil && item.Stamp != "" {
			r.options.Progress(r.source, StageMirror, item.Date)
		}
		write := r.mirrorDay
		if item.Kind == store.MirrorActivity {
			write = r.mirrorActivity
		}
		if err := write(ctx, mirror, item); err != nil {
			return err
		}
		if err := r.scope.Write(ctx, func(tx *store.Tx) error { return tx.MarkMirrored(ctx, item) }); err != nil {
			return err
		}
		r.report.Mirrored++
		if r.report.Unfinished = r.report.Mirrored < len(pending) && !r.deadline.IsZero() && time.Now().After(r.deadline); r.report.Unfinished {
			return nil
		}
	}
	return r.scope.Write(ctx, func(tx *store.Tx) error { return r.saveProgress(ctx, tx, struct{}{}, true) })
}

func (r *run) mirrorActivity(ctx context.Context, mirror *influx.Mirror, item store.MirrorItem) error {
	if item.Held {
		if err := mirror.EraseActivity(ctx, item.ID); err != nil || item.Stamp == "" {
			return err
		}
	}
	activity, err := r.scope.Activity(ctx, item.ID)
	if domain.CodeOf(err) == domain.NotFound || (err == nil && (activity.Activity.ID != item.ID || mirror.Covered(&activity.Activity))) {
		return nil // removed or merged meanwhile, or garmin-grafana's to show
	} else if err != nil {
		return err
	}
	recording, err := r.scope.Recording(ctx, &activity.Activity)
	if err != nil {
		return err
	}
	return mirror.PutActivity(ctx, &activity, recording)
}

func (r *run) mirrorDay(ctx context.Context, mirror *influx.Mirror, item store.MirrorItem) error {
	if item.Held {
		if err := mirror.EraseDay(ctx, item.Date); err != nil || item.Stamp == "" {
			return err
		}
	}
	days, err := r.scope.Days(ctx, item.Date, item.Date)
	if err != nil {
		return err
	}
	series, err := r.scope.Series(ctx, item.Date)
	if err != nil {
		return err
	}
	return mirror.PutDay(ctx, append(days, domain.Day{Date: item.Date})[0], series)
}
