package app_test

import (
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/testkit/fakehttp"
)

// The values are those that stand in the recordings.
func TestASyncOfRecordedReplies(t *testing.T) {
	l := linkFakes(apptest.New(t).With("PACER_NOW", "2026-01-27T16:00:00Z"), "garmin")
	for path, file := range map[string]string{
		"/activitylist-service": "activities", "/userprofile-service/userprofile/settings": "profile_settings", "/hrv-service/hrv/daily": "hrv_range",
		"/wellness-service/wellness/dailySleepData": "sleep", "/metrics-service/metrics/trainingreadiness": "readiness", "/weight-service": "weight_range",
		"/biometric-service/stats/lactateThresholdSpeed": "lactate_threshold_speed_range",
	} {
		l.garmin.Replies[path] = testkit.ReadShared(t, "garmin", file+".json")
	}
	l.OK("sync", "--since", "2026-01-01", "--intraday-days", "1")
	l.Call("list_activities", `{}`).Want("total", "5", "activities.0.start", "2026-01-27T17:28:07+04:00").Near("totals.distance_m", 29933, 1)
	l.Call("get_today", `{}`).Want("time_zone", "Asia/Dubai", "wellness.sleep_s", "25967", "wellness.sleep_score", "96", "wellness.hrv_ms", "56", "wellness.readiness", "91")
	l.Call("get_athlete", `{}`).Want("weight_kg", "74.2").Mentions("thresholds", "4:58/km")
	l.Call("get_wellness", `{"intraday":true}`).Find("intraday", "metric", "sleep_stage").Want("samples", "12", "points.0.time", "23:27", "points.0.stage", "light")
}

func TestRecordedIntervalsActivities(t *testing.T) {
	l := linkFakes(apptest.New(t).With("PACER_NOW", "2026-07-30T12:00:00Z"), "intervals")
	ride := apptest.Parse(t, string(testkit.ReadShared(t, "intervals-icu", "activity-and-event-paired.json"))).Text("activity")
	l.intervals.Break("/activities", fakehttp.Reply(200, "["+ride+","+string(testkit.ReadShared(t, "intervals-icu", "activity-strava-stub.json"))+"]"))
	l.OK("sync")
	l.Call("list_activities", `{}`).Want("total", "2", "activities.0.sport", "ride", "activities.0.start", "2026-07-29T06:23:10+02:00", "activities.0.timer_s", "4121", "activities.1.date", "2026-03-10")
}

func TestNightsThatStopArrivingAtIntervalsAreNoticed(t *testing.T) {
	l := linkFakes(apptest.New(t), "intervals")
	l.intervals.Wellness["2026-06-05"] = `"sleepSecs":27000`
	l.OK("sync")
	l.Call("get_today", `{}`).Mentions("freshness.0.attention", "no sleep or HRV since Fri 2026-06-05")
}

func TestAManualEntryDoesNotLackARecording(t *testing.T) {
	l := linkFakes(apptest.New(t), "garmin-api")
	l.addRun(1, "Recorded")
	l.addRun(2, "Typed in")
	l.garmin.Edit(func() { l.garmin.Activities[1].FIT = nil })
	l.OK("sync", "--intraday-days", "0")
	l.Call("get_today", `{}`).Mentions("freshness.0.coverage", "1 of 1")
	l.Call("list_activities", `{}`).Want("total", "2")
}
