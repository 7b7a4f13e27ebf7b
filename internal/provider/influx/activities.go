package influx

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/sportname"
)

// Activities returns the summaries of a period, each once, under Garmin's id.
func (c *Client) Activities(ctx context.Context, period domain.Period) ([]domain.Logged, error) {
	points, err := c.during(ctx, activitySummary, period.From.Time(time.UTC), period.To.AddDays(1).Time(time.UTC))
	var activities []domain.Logged
	seen := map[uint64]bool{}
	for _, p := range points {
		if id, err := strconv.ParseUint(p.text("ActivityID"), 10, 64); err == nil && !seen[id] && p.text("activityType") != noActivity {
			seen[id] = true
			activities = append(activities, domain.Logged{Key: strconv.FormatUint(id, 10), Summary: summaryOf(p)})
		}
	}
	return activities, err
}

func summaryOf(p point) domain.Summary {
	seconds, metres, kcal := 1.0, 1.0, 1.0
	if inExportUnits(p) {
		seconds, metres, kcal = 0.001, 0.01, 1/4.19
	}
	s := domain.Summary{
		Start: p.time(), UTCOffsetS: p.number("utcOffsetSeconds"), Name: p.text("activityName"), Description: p.text("description"),
		DistanceM: p.positive("distance").Times(metres).Round(2),
		AscentM:   p.number("elevationGain").Times(metres).Round(1), DescentM: p.number("elevationLoss").Times(metres).Round(1),
		ElapsedS: p.positive("elapsedDuration").Times(seconds).Round(3), MovingS: p.positive("movingDuration").Times(seconds).Round(3),
		AvgHR: p.positive("averageHR"), MaxHR: p.positive("maxHR"), CaloriesKcal: p.positive("calories").Times(kcal).Round(0),
		AerobicEffect: p.number("aerobicTrainingEffect").Round(1), AnaerobicEffect: p.number("anaerobicTrainingEffect").Round(1),
		// These, the duration and the offset are only in a mirror.
		AvgPowerW: p.positive("avgPower"), AvgCadence: p.positive("avgCadence"), RPE: p.positive("rpe"), Device: p.text("recorder"),
	}
	s.Sport, s.SubSport = sportname.OfGarmin(p.text("activityType"))
	// garmin-grafana leaves out the timer's time, which is what Garmin's mean speed rests on.
	bySpeed := domain.Positive(p.number("distance").Or(0) / p.number("averageSpeed").Or(0)).Times(seconds).Round(0)
	switch timerS := bySpeed.Or(0); {
	case p.positive("duration").Known():
		s.TimerS = p.positive("duration")
	case !s.DistanceM.Known():
		s.TimerS = s.ElapsedS.Else(s.MovingS)
	case bySpeed.Known() && timerS >= s.MovingS.Or(0) && timerS <= s.ElapsedS.Or(0)+1:
		s.TimerS = domain.Some(min(timerS, s.ElapsedS.Or(0)))
	default:
		s.TimerS = s.MovingS.Else(s.ElapsedS)
	}
	return s
}

// inExportUnits spots the rows of garmin-grafana's bulk importer, which leaves the export's cm, ms
// and kJ. Read as seconds, they last over a week, or over a day at less than a stroll.
func inExportUnits(p point) bool {
	const weekS, dayS, stroll = 600_000, 86_400, 0.6
	elapsed := p.number("elapsedDuration").Or(0)
	return p.text(deviceTag) != mirrorDevice && (elapsed > weekS || (elapsed > dayS && p.number("distance").Or(0)/elapsed < stroll))
}

// Recording returns an activity from [Client.Activities] with its samples, laps, lengths and sets, if it has any.
func (c *Client) Recording(ctx context.Context, activity domain.Logged) (domain.Recording, error) {
	r := domain.Recording{Summary: activity.Summary}
	for name, add := range map[string]func(*domain.Recording, float64, point){
		activityGPS: addSample, activityLap: addLap, activityLength: addLength, exerciseSet: addSet, activitySession: addSession, activityPause: addPause,
	} {
		points, err := c.query(ctx, fmt.Sprintf(`SELECT * FROM %q WHERE "ActivityID" = '%s'`, name, activity.Key))
		if err != nil {
			return r, err
		}
		// A change of watch repeats every point under another tag.
		for _, p := range slices.CompactFunc(points, func(a, b point) bool { return a.time().Equal(b.time()) }) {
			add(&r, p.time().Sub(r.Summary.Start).Seconds(), p)
		}
	}
	return r, nil
}

func addSample(r *domain.Recording, timeS float64, p point) {
	if timeS < 0 {
		return
	}
	r.Streams.Append(timeS)
	for field, channel := range channels {
		if value, ok := p.number(field).Get(); ok {
			if channel == domain.Cadence {
				value += p.number("Fractional_Cadence").Or(0)
			}
			r.Streams.Set(channel, value)
		}
	}
}

func addPause(r *domain.Recording, timeS float64, p point) {
	r.Streams.Pauses = append(r.Streams.Pauses, domain.Span{FromS: timeS, ToS: timeS + p.positive("Seconds").Or(0)})
}

func addLap(r *domain.Recording, timeS float64, p point) {
	r.Detail.Laps = append(r.Detail.Laps, domain.Lap{
		StartS: max(timeS, 0), TimerS: p.positive("Timer_Time").Else(p.positive("Elapsed_Time")), ElapsedS: p.positive("Elapsed_Time"),
		DistanceM: p.number("Distance"), AvgHR: p.positive("Avg_HR"), MaxHR: p.positive("Max_HR"), AvgCadence: p.positive("Avg_Cadence"),
		AvgPowerW: p.positive("Avg_Power"), AscentM: p.number("Ascent"), DescentM: p.number("Descent"),
	})
}

func addLength(r *domain.Recording, timeS float64, p point) {
	stroke := strings.TrimPrefix(strings.ToLower(p.text("Swim_Stroke")), "none")
	r.Detail.Lengths = append(r.Detail.Lengths, domain.Length{
		StartS: max(timeS, 0), TimerS: p.positive("Elapsed_Time"), Stroke: stroke, Strokes: p.positive("Strokes"),
		Rest: stroke == "" && !p.positive("Strokes").Else(p.positive("Avg_Speed")).Known(),
	})
}

func addSet(r *domain.Recording, timeS float64, p point) {
	category, name, _ := strings.Cut(strings.ToLower(p.text("ExerciseLabel")), "/")
	r.Detail.Sets = append(r.Detail.Sets, domain.Set{
		StartS: max(timeS, 0), TimerS: p.positive("Duration_s"), Rest: p.text("SetType") == "REST",
		Exercise: strings.TrimPrefix(cmp.Or(name, category), "unknown"), Reps: p.positive("Reps"), WeightKg: p.positive("Weight_kg"),
	})
}

// addSession takes no counts: those of lengths and laps are swapped there.
func addSession(r *domain.Recording, _ float64, p point) {
	r.Detail.PoolLengthM = p.positive("Pool_Length").Else(r.Detail.PoolLengthM)
}
