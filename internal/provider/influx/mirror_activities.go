package influx

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/sportname"
	"github.com/pacer-coach/pacer/internal/training/exercise"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// numberOf stands in for Garmin's id. Its 48 bits survive a dashboard's floating point.
func numberOf(activityID string) uint64 {
	sum := sha256.Sum256([]byte(activityID))
	return binary.BigEndian.Uint64(sum[:]) >> 16
}

// EraseActivity deletes what [Mirror.PutActivity] wrote.
func (m *Mirror) EraseActivity(ctx context.Context, id string) error {
	return m.erase(ctx, []string{activitySummary, activitySession, activityGPS, activityLap, activityLength, exerciseSet, activityPause},
		fmt.Sprintf(`"ActivityID" = '%d'`, numberOf(id)))
}

// Covered reports whether garmin-grafana's own activities reach past the start of this one.
func (m *Mirror) Covered(a *domain.Activity) bool { return !a.Start.After(m.lastActivity) }

// PutActivity writes an activity with its recording, which may be empty.
func (m *Mirror) PutActivity(ctx context.Context, observed *metric.Observed, r *domain.Recording) error {
	a := &observed.Activity
	w := activityLines{lines: m.lines(), activity: a, scores: &observed.Scores, typeKey: sportname.GarminKey(a.Sport, a.SubSport), garminID: numberOf(a.ID)}
	w.tags += tag("ActivityID", strconv.FormatUint(w.garminID, 10)) + tag("ActivitySelector", a.Start.UTC().Format("20060102T150405")+"UTC-"+w.typeKey)
	fields := slices.Sorted(maps.Keys(channels))
	for i := range r.Streams.TimeS {
		w.sample(&r.Streams, i, fields)
		if err := m.flush(ctx, w.lines, false); err != nil {
			return err
		}
	}
	for _, pause := range r.Streams.Pauses {
		w.start(activityPause, "").number("Seconds", domain.Some(pause.ToS-pause.FromS)).at(offset(a.Start, pause.FromS))
	}
	w.laps(&r.Detail)
	w.sets(r.Detail.Sets)
	w.summary(&r.Detail)
	return m.flush(ctx, w.lines, true)
}

type activityLines struct {
	*lines
	activity *domain.Activity
	scores   *metric.Scores
	typeKey  string
	garminID uint64
}

func (w *activityLines) start(measurement, tags string) *lines {
	return w.point(measurement, tags).number("Activity_ID", domain.Some(float64(w.garminID)))
}

// part starts a point of those that garmin-grafana takes from a FIT file, whose ActivityName is the type.
func (w *activityLines) part(measurement string, index int) *lines {
	return w.start(measurement, "").words("ActivityName", w.typeKey).count("Index", index+1)
}

func (w *activityLines) sample(streams *domain.Streams, i int, fields []string) {
	l := w.start(activityGPS, "").words("ActivityName", w.typeKey).number("DurationSeconds", domain.Some(streams.TimeS[i]))
	for _, field := range fields {
		if channel := channels[field]; streams.Has(channel) {
			value := streams.Columns[channel][i]
			if channel == domain.Cadence {
				var fraction float64
				value, fraction = math.Modf(value)
				l.number("Fractional_Cadence", domain.Some(fraction))
			}
			l.number(field, domain.Some(value))
		}
	}
	l.at(offset(w.activity.Start, streams.TimeS[i]))
}

func (w *activityLines) laps(detail *domain.Detail) {
	for i, lap := range detail.Laps {
		w.part(activityLap, i).number("Elapsed_Time", lap.ElapsedS.Else(lap.TimerS)).number("Timer_Time", lap.TimerS).number("Distance", lap.DistanceM).
			number("Avg_Speed", domain.Positive(lap.DistanceM.Or(0)/lap.TimerS.Or(0))).number("Ascent", lap.AscentM).number("Descent", lap.DescentM).
			number("Avg_HR", lap.AvgHR).number("Max_HR", lap.MaxHR).number("Avg_Cadence", lap.AvgCadence).number("Avg_Power", lap.AvgPowerW).
			at(offset(w.activity.Start, lap.StartS))
	}
	for i, length := range detail.Lengths {
		l := w.part(activityLength, i).number("Elapsed_Time", length.TimerS)
		if !length.Rest {
			l.number("Strokes", length.Strokes).words("Swim_Stroke", length.Stroke).number("Avg_Speed", domain.Positive(detail.PoolLengthM.Or(0)/length.TimerS.Or(0)))
		}
		l.at(offset(w.activity.Start, length.StartS))
	}
}

var categoryOf = sync.OnceValue(func() map[string]string {
	categories := map[string]string{}
	for _, e := range exercise.All() {
		if name := strings.ToLower(e.Name); name != "" && categories[name] == "" {
			categories[name] = e.Category
		}
	}
	return categories
})

// sets leaves out the rests, as garmin-grafana does.
func (w *activityLines) sets(sets []domain.Set) {
	for i, set := range slices.DeleteFunc(slices.Clone(sets), func(s domain.Set) bool { return s.Rest }) {
		label := cmp.Or(set.Exercise, "unknown")
		if category := categoryOf()[label]; category != "" {
			label = category + "/" + label
		}
		category, _, _ := strings.Cut(label, "/")
		w.start(exerciseSet, tag("ExerciseCategory", strings.ToUpper(category))+tag("ExerciseLabel", strings.ToUpper(label))).
			words("ActivityName", w.activity.Name).count("SetOrder", i+1).words("SetType", "ACTIVE").
			number("Reps", set.Reps).number("Weight_kg", set.WeightKg).number("Duration_s", set.TimerS).at(offset(w.activity.Start, set.StartS))
	}
}

func (w *activityLines) summary(detail *domain.Detail) {
	const garminZones = 5
	a := w.activity
	_, offsetS := a.Start.Zone()
	// Lengths and Laps are swapped, as dashboards expect.
	w.part(activitySession, 0).number("Pool_Length", detail.PoolLengthM).count("Lengths", len(detail.Laps)).count("Laps", len(detail.Lengths)).
		number("Aerobic_Training", a.AerobicEffect).number("Anaerobic_Training", a.AnaerobicEffect).at(a.Start)
	l := w.start(activitySummary, "").words("activityName", a.Name).words("description", a.Description).words("activityType", w.typeKey).
		number("distance", a.DistanceM).number("elevationGain", a.AscentM).number("elevationLoss", a.DescentM).number("averageSpeed", a.MeanSpeed()).
		number("elapsedDuration", a.ElapsedS.Else(a.TimerS)).number("movingDuration", a.MovingS).number("duration", a.TimerS).count("utcOffsetSeconds", offsetS).
		number("calories", a.CaloriesKcal).number("averageHR", a.AvgHR).number("maxHR", a.MaxHR).count("lapCount", len(detail.Laps)).
		number("aerobicTrainingEffect", a.AerobicEffect).number("anaerobicTrainingEffect", a.AnaerobicEffect).
		number("pacerLoad", w.scores.Load).number("avgPower", a.AvgPowerW).number("avgCadence", a.AvgCadence).number("rpe", a.RPE).words("recorder", a.Device)
	if seconds := w.scores.HRZones.Seconds; len(seconds) > 0 {
		var zones [garminZones]float64
		for i, s := range seconds {
			zones[min(i, garminZones-1)] += s
		}
		for i, s := range zones {
			l.number(fmt.Sprint("hrTimeInZone_", i+1), domain.Some(s))
		}
	}
	l.at(a.Start)
	w.start(activitySummary, "").words("activityName", "END").words("activityType", noActivity).at(offset(a.Start, max(a.SpanS(), 1)))
}
