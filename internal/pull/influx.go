package pull

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/fit"
	"github.com/pacer-coach/pacer/internal/ingest"
	"github.com/pacer-coach/pacer/internal/provider/influx"
	"github.com/pacer-coach/pacer/internal/store"
)

// Database is an InfluxDB of garmin-grafana. Its address may be any host, so only the operator may give one.
type Database struct{ Address, Name, User, Password string }

var errNoZone = domain.Errorf(domain.Invalid, "InfluxDB holds no local dates, so Pacer needs your time zone first, as in: pacer athlete set --time-zone Europe/Paris")

// ConnectInflux checks a database and saves the way to it, as a source or as the mirror.
// The mirror's is created if need be, and the next sync writes everything to it.
func (s *Sources) ConnectInflux(ctx context.Context, athlete domain.AthleteID, source domain.Source, db Database) error {
	if address, err := url.Parse(db.Address); err != nil || (address.Scheme != "http" && address.Scheme != "https") || address.Host == "" || address.User != nil || address.RawQuery != "" {
		return domain.Errorf(domain.Invalid, "Give InfluxDB's address alone, such as http://localhost:8086.")
	}
	if db.Name == "" || strings.ContainsFunc(db.Name, unicode.IsControl) {
		return domain.Errorf(domain.Invalid, "Give the database's name, such as GarminStats.")
	}
	scope := s.DB.For(athlete)
	err := s.connect(ctx, scope, source, domain.Credentials{Address: db.Address, AthleteID: db.Name, ClientID: db.User, Key: db.Password})
	if err != nil || source != domain.SourceMirror {
		return err
	}
	return scope.Write(ctx, func(tx *store.Tx) error { return tx.MirrorAgain(ctx) })
}

// influxCursor holds the first day that has to be read, or read again.
type influxCursor struct {
	Next domain.Date `json:"next,omitzero"`
}

// readInflux goes forward a week at a time, and then keeps reading the last days again.
func (r *run) readInflux(ctx context.Context, credentials domain.Credentials) error {
	const week = 7
	mirror, err := r.scope.Connection(ctx, domain.SourceMirror)
	if err != nil {
		return err
	}
	// Reading the mirror back would bring an activity that was removed here to life again.
	client := &influx.Client{HTTP: r.sources.Influx, Credentials: credentials, SkipMirror: mirror.Account != ""}
	var at influxCursor
	athlete, err := r.scope.Athlete(ctx)
	if err := cmp.Or(err, r.scope.Cursor(ctx, r.source, &at), r.setToday(ctx)); err != nil {
		return err
	}
	zone := domain.LoadZone(athlete.TimeZone)
	if zone == nil {
		return errNoZone
	}
	if at.Next.IsZero() {
		first, err := client.First(ctx)
		if err != nil {
			return err
		}
		at.Next = domain.DateOf(first).AddDays(-1)
	}
	for from, done := at.Next, false; !done; {
		period := domain.Period{From: from, To: from.AddDays(week - 1)}
		if r.options.Progress != nil {
			r.options.Progress(r.source, StageHistory, from)
		}
		readings, err := client.Days(ctx, period, zone)
		if err == nil {
			err = r.readInfluxActivities(ctx, client, period)
		}
		if from = period.To + 1; err == nil && !readings.Dated() && from < r.today {
			from, err = r.pastEmptyDays(ctx, client, from)
		}
		if err != nil {
			return err
		}
		done, at.Next = period.To > r.today, min(from, r.today.AddDays(-detailDays))
		err = r.scope.Write(ctx, func(tx *store.Tx) error {
			if err := r.store(ctx, tx, &readings); err != nil {
				return err
			}
			return r.saveProgress(ctx, tx, at, done)
		})
		if r.report.Unfinished = !done && !r.deadline.IsZero() && time.Now().After(r.deadline); err != nil || r.report.Unfinished {
			return err
		}
	}
	return nil
}

// pastEmptyDays returns the first day from a date on that may hold something, or else today.
// A point's day may differ by one from its date in UTC.
func (r *run) pastEmptyDays(ctx context.Context, client *influx.Client, from domain.Date) (domain.Date, error) {
	next, err := client.Next(ctx, from.AddDays(-2))
	if next.IsZero() {
		return r.today, err
	}
	return min(max(from, domain.DateOf(next).AddDays(-1)), r.today), err
}

// readInfluxActivities keeps samples as a FIT file, the database having no originals.
func (r *run) readInfluxActivities(ctx context.Context, client *influx.Client, period domain.Period) error {
	activities, err := client.Activities(ctx, period)
	if err != nil {
		return err
	}
	for i := range activities {
		recording, err := client.Recording(ctx, activities[i])
		if err != nil {
			return err
		}
		record := ingest.Record{SourceID: activities[i].Key, Summary: &activities[i].Summary, FileName: activities[i].Key + ".fit"}
		if recording.Streams.Len()+len(recording.Detail.Sets)+len(recording.Detail.Lengths) > 0 {
			if record.File, err = fit.EncodeActivity(recording); err != nil {
				return err
			}
		}
		if err := r.put(ctx, record); err != nil {
			return err
		}
	}
	return nil
}
