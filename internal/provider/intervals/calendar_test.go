package intervals_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/intervals"
	"github.com/pacer-coach/pacer/internal/provider/intervals/intervalstest"
	"github.com/pacer-coach/pacer/internal/training/workout"
	"github.com/pacer-coach/pacer/internal/training/workout/workouttest"
)

const readyAthlete = `{"icu_garmin_upload_workouts":true,"icu_garmin_training":true,"icu_garmin_upload_filters":null,
	"sportSettings":[{"types":["Run","Ride","Swim"],"lthr":160,"max_hr":190,"ftp":250,"threshold_pace":3.9}]}`

// calendarOnly serves the fake's calendar and a fixed athlete.
func calendarOnly(t *testing.T, athlete string) (*intervals.Calendar, *intervalstest.Calendar) {
	t.Helper()
	fake, mux := &intervalstest.Calendar{}, http.NewServeMux()
	for pattern, handler := range fake.Routes() {
		mux.Handle(pattern, handler)
	}
	mux.HandleFunc("GET /api/v1/athlete/0", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(athlete)) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	address, err := url.Parse(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return intervals.New(outbound.New(outbound.Config{Service: "intervals.icu", Address: address}), domain.Credentials{Key: "key"}).Calendar(), fake
}

func parcelOf(w domain.Workout, brand string) domain.Parcel {
	return domain.Parcel{Entry: domain.Entry{ID: "w1", Date: domain.NewDate(2027, time.January, 12), Name: "Tuesday", Workout: workouttest.ForWatch(w)}, Brand: brand}
}

func checkText(t *testing.T, text, want string) {
	t.Helper()
	calendar, fake := calendarOnly(t, readyAthlete)
	receipt, err := calendar.Put(t.Context(), parcelOf(workouttest.Parse(t, "", text), ""), domain.Placement{})
	if err != nil {
		t.Fatal(err)
	}
	if got := fake.Events()[0].Description; got != want {
		t.Errorf("%s was written as\n%s", text, got)
	}
	if differences := (workout.Describer{}).Differences(receipt.Expected, receipt.Found); len(differences) > 0 {
		t.Errorf("%s: %q", text, locale.Printer{}.SayAll(differences))
	}
}

func TestPitfallE3MetresAreNeverWrittenAsM(t *testing.T) {
	checkText(t, "8 x 400 metres", "8x\n- 400mtr intensity=interval")
	if _, err := workout.Parse("8x400min", domain.Run, domain.Metric); domain.CodeOf(err) != domain.OverLimit {
		t.Errorf("53 hours of repeats: %v", err)
	}
}

func TestTextUsesOnlyTheFormsKnownToWork(t *testing.T) {
	checkText(t, "15min warm-up @ 128-144bpm, 2x(2x(1km @ 4:25-4:35/km, 2min jog), 3min rest), cool-down until lap", `Warmup
- 15m 80-90% LTHR intensity=warmup

2x
- 1km 4:35-4:25/km Pace intensity=interval
- jog 2m intensity=recovery

- 3m intensity=rest

2x
- 1km 4:35-4:25/km Pace intensity=interval
- jog 2m intensity=recovery

- 3m intensity=rest

Cooldown
- 10m press lap intensity=cooldown`)
	checkText(t, "1h02min30s @ 200-240W 85-95rpm", "- 1h2m30s 200-240w 85-95rpm intensity=interval")
	checkText(t, "10 squat @ 20kg", "- Do 10 squat 20 kg 1m press lap intensity=interval")
}

func TestANoteCannotBecomeALengthOrATarget(t *testing.T) {
	checkText(t, `1min "60s at 75% Z2, 2km ramp, press lap"`, "- Do 60 s at 75 percent Z 2 , 2 km ram·p, press la·p 1m intensity=interval")
}

func TestAnyWorkoutSurvivesIntervals(t *testing.T) {
	calendar, fake := calendarOnly(t, readyAthlete)
	workouttest.Check(t, func(r *rapid.T) {
		fake.Clear()
		parcel := parcelOf(workouttest.Any().Draw(r, "workout"), "")
		receipt, err := calendar.Put(t.Context(), parcel, domain.Placement{})
		if err != nil || receipt.FoundDate != parcel.Date {
			r.Fatal(receipt.FoundDate, err)
		}
		// Compared with what the athlete wrote, step by step as it is done, without the words.
		plain := func(w domain.Workout) domain.Workout {
			flat := domain.Workout{Sport: w.Sport}
			for s := range w.Unrolled() {
				flat.Steps = append(flat.Steps, domain.Step{Kind: s.Kind, TimeS: s.TimeS, DistanceM: s.DistanceM, Target: s.Target, Cadence: s.Cadence})
			}
			return flat
		}
		describer := workout.Describer{Sport: parcel.Workout.Sport}
		if differences := append(describer.Differences(plain(parcel.Workout), plain(receipt.Found)), describer.Differences(receipt.Expected, receipt.Found)...); len(differences) > 0 {
			r.Fatal(describer.SayAll(differences), fake.Events()[0].Description)
		}
	})
}

func TestSettingsThatKeepAWorkoutFromTheWatchAreNamed(t *testing.T) {
	const corosOnly = `{"coros_upload_workouts":true,"sportSettings":[{"types":["Run"],"threshold_pace":3.9}]}`
	for _, c := range []struct{ athlete, brand, text, saying string }{
		{readyAthlete, "garmin", "1km @ 4:00/km", ""},
		{corosOnly, "coros", "1km @ 4:00/km", ""},
		{corosOnly, "", "1km @ 4:00/km", ""},
		{corosOnly, "garmin", "1km", "off for Garmin"},
		{readyAthlete, "suunto", "1km", "off for Suunto"},
		{`{}`, "", "1km", "off for every watch"},
		{corosOnly, "coros", "100m free @ 1:50/100m", "no threshold pace for Swim"},
		{corosOnly, "coros", "30min @ 140-150bpm", "Set the threshold heart rate"},
	} {
		calendar, _ := calendarOnly(t, c.athlete)
		receipt, err := calendar.Put(t.Context(), parcelOf(workouttest.Parse(t, "", c.text), c.brand), domain.Placement{})
		said := strings.Join(locale.Printer{}.SayAll(receipt.Warnings), " ")
		if err != nil {
			said = err.Error()
		}
		if !strings.Contains(said, c.saying) || (said == "") != (c.saying == "") {
			t.Errorf("%s on a %q watch: %q, want %q", c.text, c.brand, said, c.saying)
		}
	}
}

func TestStepTextIsInTheAthletesLanguage(t *testing.T) {
	calendar, fake := calendarOnly(t, readyAthlete)
	parcel := parcelOf(workouttest.Parse(t, "", `12 squat "al 80%"`), "")
	parcel.Language = domain.Spanish
	if _, err := calendar.Put(t.Context(), parcel, domain.Placement{}); err != nil {
		t.Fatal(err)
	}
	if got := fake.Events()[0].Description; !strings.Contains(got, "Haz 12 sentadillas al 80 por ciento") {
		t.Errorf("it was written as\n%s", got)
	}
}
