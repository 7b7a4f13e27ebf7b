package app_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/cli"
	"github.com/pacer-coach/pacer/internal/provider/garmin/garmintest"
	"github.com/pacer-coach/pacer/internal/provider/intervals/intervalstest"
	"github.com/pacer-coach/pacer/internal/testkit/fakehttp"
)

// destination is a fake service behind a proxy, which can lose the answer to a request that took effect.
type destination struct {
	fakeCalendar
	source domain.Source
	fake   *fakehttp.Server
	// losePace makes it drop each pace in silence, or stop doing so.
	losePace func(bool)

	mu sync.Mutex
	// around, when set, is given each request, and the function that carries it out.
	around func(w http.ResponseWriter, r *http.Request, serve func(http.ResponseWriter))
	writes int
}

type fakeCalendar interface {
	Add(name, date string)
	Clear()
	Days() []string
}

func connectDestination(p *apptest.Pacer, source domain.Source) *destination {
	d := &destination{source: source}
	var connect []string
	if source == domain.SourceGarmin {
		fake := garmintest.New(p.T)
		d.fakeCalendar, d.fake = &fake.Calendar, fake.Server
		d.losePace = func(lose bool) {
			fake.Calendar.Spoil = map[bool]func(*garmintest.WorkoutStep){true: func(s *garmintest.WorkoutStep) { s.One, s.Two = nil, nil }}[lose]
		}
		connect = []string{"connect", "garmin", "--tokens", p.File("tokens.json", fake.TokenFile())}
	} else {
		fake := intervalstest.New(p.T)
		d.fakeCalendar, d.fake = &fake.Calendar, fake.Server
		d.losePace = func(lose bool) {
			fake.Calendar.Spoil = map[bool]func(*intervalstest.Event){true: func(e *intervalstest.Event) { e.Doc.Steps[0].Steps[0].Pace = nil }}[lose]
		}
		connect = []string{"connect", "intervals", "--key-file", p.File("key", []byte(intervalstest.Key))}
	}
	address, err := url.Parse(d.fake.URL)
	if err != nil {
		p.T.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(address)
	proxy.ErrorLog = log.New(io.Discard, "", 0) // a killed client is no news
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.mu.Lock()
		defer d.mu.Unlock()
		if r.Method != http.MethodGet {
			d.writes++
		}
		if serve := func(w http.ResponseWriter) { proxy.ServeHTTP(w, r) }; d.around != nil {
			d.around(w, r, serve)
		} else {
			serve(w)
		}
	}))
	p.T.Cleanup(server.Close)
	p.Env["PACER_"+strings.ToUpper(string(source))+"_URL"], p.Env["PACER_REQUEST_GAP"] = server.URL, "0s"
	p.OK(connect...)
	return d
}

func (d *destination) intercept(around func(http.ResponseWriter, *http.Request, func(http.ResponseWriter))) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.around = around
}

// answerAll makes every request fail with a status.
func (d *destination) answerAll(status int) {
	d.intercept(func(w http.ResponseWriter, _ *http.Request, _ func(http.ResponseWriter)) {
		w.Header().Set("Retry-After", "600")
		w.WriteHeader(status)
	})
}

// afterRequest carries out the nth request from now, calls stop, and loses the answer.
func (d *destination) afterRequest(n int, stop func()) {
	d.intercept(func(w http.ResponseWriter, _ *http.Request, serve func(http.ResponseWriter)) {
		if n--; n != 0 {
			serve(w)
			return
		}
		serve(httptest.NewRecorder())
		stop()
		panic(http.ErrAbortHandler)
	})
}

// takeWrites returns how many writes arrived since it was last asked.
func (d *destination) takeWrites() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	writes := d.writes
	d.writes = 0
	return writes
}

func (d *destination) holds(t *testing.T, days ...string) {
	t.Helper()
	if got := d.Days(); !slices.Equal(got, days) {
		t.Fatalf("%s holds %q, want %q", d.source, got, days)
	}
	if library, ok := d.fakeCalendar.(*garmintest.Calendar); ok {
		names := map[string]bool{}
		for _, w := range library.Workouts() {
			if names[w.Name] {
				t.Fatalf("Garmin's library has %q twice", w.Name)
			}
			names[w.Name] = true
		}
	}
}

func eachDestination(t *testing.T, test func(*testing.T, *apptest.Pacer, *destination)) {
	for _, source := range []domain.Source{domain.SourceGarmin, domain.SourceIntervals} {
		t.Run(string(source), func(t *testing.T) {
			p := apptest.New(t)
			test(t, p, connectDestination(p, source))
		})
	}
}

func syncRecent(p *apptest.Pacer) { p.Run("sync", "--since", "2026-06-12", "--intraday-days", "0") }

const saveTuesday = `{"workouts":[{"date":"2026-06-16","name":"Tuesday","workout":"%dx(1km @ 4:00-4:10/km, 2min jog)"}]}`

func TestPitfallE6ChangingADayLeavesOneWorkout(t *testing.T) {
	eachDestination(t, func(t *testing.T, p *apptest.Pacer, d *destination) {
		d.Add("Club run", "2026-06-16")
		id := p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "sent",
			// Outside a plan, 5 km of fast work in an empty week and the missing warm-up only warn.
			"problems.0.rule", "P8", "problems.0.severity", "warning", "problems.1.rule", "P9", "problems.1.severity", "warning").Text("workouts.0.id")
		d.takeWrites()
		if p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "sent"); d.takeWrites() > 0 {
			t.Error("repeating the call wrote again")
		}
		p.Call("save_workouts", saveTuesday, 6).Want("workouts.0.id", id, "workouts.0.delivery.state", "sent")
		d.holds(t, "2026-06-16 Club run", "2026-06-16 Tuesday")

		p.Call("save_workouts", `{"workouts":[{"id":%q,"date":"2026-07-01"}]}`, id).Want("workouts.0.delivery.state", "sent")
		d.holds(t, "2026-06-16 Club run", "2026-07-01 Tuesday")

		p.Call("delete_workouts", `{"from":"2026-06-01","to":"2026-07-31","keep_in_library":true}`).Want("deleted", "1", "waiting", "null")
		d.holds(t, "2026-06-16 Club run")
		p.Call("get_calendar", `{"include":["library"]}`).Want("library.0.id", id, "library.0.delivery.state", "local")
		garmin, isGarmin := d.fakeCalendar.(*garmintest.Calendar)
		if isGarmin && len(garmin.Workouts()) != 2 {
			t.Error("unscheduling took the copy in Garmin's library")
		}
		p.Call("save_workouts", `{"workouts":[{"id":%q,"date":"2026-06-17"}]}`, id).Want("workouts.0.delivery.state", "sent")
		d.holds(t, "2026-06-16 Club run", "2026-06-17 Tuesday")

		p.Call("delete_workouts", `{"ids":[%q]}`, id)
		if d.holds(t, "2026-06-16 Club run"); isGarmin && len(garmin.Workouts()) != 1 {
			t.Error("a deleted workout is still in Garmin's library")
		}
	})
}

func TestEachRequestToIntervalsIsInItsOpenAPIFile(t *testing.T) {
	p, fake := apptest.New(t), intervalstest.New(t)
	fake.Validate(t)
	p.Env["PACER_INTERVALS_URL"], p.Env["PACER_REQUEST_GAP"], p.Env["INTERVALS_API_KEY"] = fake.URL, "0s", intervalstest.Key
	p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "sent")
	p.Call("save_workouts", saveTuesday, 6).Want("workouts.0.delivery.state", "sent")
	p.Call("delete_workouts", `{"name":"Tuesday"}`).Want("deleted", "1", "waiting", "null")
}

func TestALostTargetGivesDiffers(t *testing.T) {
	eachDestination(t, func(t *testing.T, p *apptest.Pacer, d *destination) {
		d.losePace(true)
		p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "differs").
			Mentions("workouts.0.delivery.next_step", "Step 2 reads “Work: 1.00 km” instead of “Work: 1.00 km at 4:00-4:10/km")
		p.Call("get_today", `{}`).Mentions("warnings", "has not reached your watch")
		d.losePace(false)
		p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "sent")
		d.holds(t, "2026-06-16 Tuesday")
	})
}

func TestPitfallE5ANewThresholdReachesComingWorkoutsOnly(t *testing.T) {
	p := apptest.New(t)
	d := connectDestination(p, domain.SourceIntervals)
	p.Call("update_athlete", `{"vma_kmh":15}`)
	p.Call("save_workouts", `{"workouts":[{"date":"2026-06-13","workout":"1km @ 90-100% VMA"},{"date":"2026-06-20","workout":"1km @ 90-100% VMA"},
		{"date":"2026-06-21","workout":"1km @ 5:00-5:10/km"}]}`)
	d.takeWrites()
	p.With("PACER_NOW", "2026-06-15T12:00:00Z").Call("update_athlete", `{"vma_kmh":18}`)
	events := d.fakeCalendar.(*intervalstest.Calendar).Events()
	if writes := d.takeWrites(); writes != 1 || !strings.Contains(events[0].Description, "4:27-4:00/km") || !strings.Contains(events[1].Description, "3:42-3:20/km") {
		t.Errorf("%d writes left %+v", writes, events)
	}
}

// Whichever answer is lost, and whatever the athlete does next, there is one workout or none.
func TestALostAnswerLeavesNeitherNoneNorTwo(t *testing.T) {
	const mostRequests = 7
	eachDestination(t, func(t *testing.T, p *apptest.Pacer, d *destination) {
		for n := 1; n <= mostRequests; n++ {
			d.afterRequest(n, func() {})
			id := p.Call("save_workouts", saveTuesday, 5).Text("workouts.0.id")
			d.afterRequest(n, func() {})
			p.Call("save_workouts", `{"workouts":[{"id":%q,"date":"2026-07-02"}]}`, id)
			d.intercept(nil)
			p.Call("save_workouts", `{"workouts":[{"id":%q,"date":"2026-08-03"}]}`, id).Want("workouts.0.delivery.state", "sent")
			d.holds(t, "2026-08-03 Tuesday")

			p.Call("delete_workouts", `{"ids":[%q]}`, id)
			d.afterRequest(n, func() {})
			p.Call("save_workouts", saveTuesday, 5)
			d.intercept(nil)
			p.Call("delete_workouts", `{"name":"Tuesday"}`).Want("waiting", "null")
			d.holds(t)
		}
	})
}

func TestATimeOutIsQueuedAndTheNextSyncFinishesIt(t *testing.T) {
	eachDestination(t, func(t *testing.T, p *apptest.Pacer, d *destination) {
		d.intercept(func(w http.ResponseWriter, r *http.Request, serve func(http.ResponseWriter)) {
			if r.Method != http.MethodPost {
				serve(w)
				return
			}
			serve(httptest.NewRecorder())
			<-r.Context().Done()
		})
		p.With("PACER_REQUEST_TIMEOUT", "300ms").Call("save_workouts", saveTuesday, 5).
			Want("workouts.0.delivery.state", "queued").Mentions("workouts.0.delivery.next_step", "did not answer in time")
		d.intercept(nil)
		syncRecent(p)
		p.Call("get_calendar", `{}`).Want("workouts.0.delivery.state", "sent", "others", "null")
		d.holds(t, "2026-06-16 Tuesday")
	})
}

func blockDays(count int) []string {
	days := make([]string, count)
	for i := range days {
		days[i] = fmt.Sprintf("%s Day %d", domain.NewDate(2026, 6, 13+i), i+1)
	}
	return days
}

// The built program is killed just after a request took effect, again and again, until it gets through.
func TestABlockSurvivesKills(t *testing.T) {
	eachDestination(t, func(t *testing.T, p *apptest.Pacer, d *destination) {
		random, kills := rand.New(rand.NewPCG(4, 40)), 0
		for ; ; kills++ {
			ctx, kill := context.WithCancel(t.Context())
			command := p.Command("call", "save_workouts", block(40))
			d.afterRequest(1+random.IntN(14), func() {
				<-ctx.Done() // the process has started
				_ = command.Process.Kill()
			})
			err := command.Start()
			if kill(); err != nil || kills > 200 {
				t.Fatal(kills, err)
			}
			if command.Wait() == nil {
				break
			}
		}
		d.holds(t, blockDays(40)...)
		if calendar := p.Call("get_calendar", `{}`); len(calendar.List("workouts")) != 40 || strings.Count(calendar.String(), `"state":"sent"`) != 40 || kills < 5 {
			t.Errorf("after %d kills: %.500s", kills, calendar)
		}
	})
}

// Cancelling stops every further write to the store, as a kill does, and is cheap enough for each request in turn.
func TestABlockSurvivesAStopAtEveryRequest(t *testing.T) {
	eachDestination(t, func(t *testing.T, p *apptest.Pacer, d *destination) {
		for n, stopped := 1, true; stopped; n++ {
			ctx, stop := context.WithCancel(t.Context())
			d.afterRequest(n, stop)
			app.Run(ctx, cli.Process{Args: []string{"call", "save_workouts", block(3)}, Getenv: func(name string) string { return p.Env[name] }, Stdout: io.Discard, Stderr: io.Discard})
			stopped = ctx.Err() != nil
			stop()
			d.intercept(nil)
			p.Call("save_workouts", block(3))
			d.holds(t, blockDays(3)...)
			p.Call("delete_workouts", `{"from":"2026-06-13","to":"2026-06-15"}`)
		}
	})
}

func TestOthersEntriesAreShownAndChangedOnlyByID(t *testing.T) {
	eachDestination(t, func(t *testing.T, p *apptest.Pacer, d *destination) {
		d.Add("Club run", "2026-06-16")
		d.Add("Coach's hills", "2026-06-18")
		d.Add("Track", "2026-07-02")
		p.Call("save_workouts", saveTuesday, 5)
		syncRecent(p)
		calendar := p.Call("get_calendar", `{}`).Want("others.0.name", "Club run", "others.2.date", "2026-07-02", "others.3", "null", "workouts.1", "null")
		p.Call("delete_workouts", `{"name":"Club run"}`).Want("deleted", "0")

		p.Call("save_workouts", `{"workouts":[{"id":%q,"date":"2026-06-17"},{"id":%q,"name":"My hills","workout":"6x30s uphill"}]}`,
			calendar.Text("others.0.id"), calendar.Text("others.1.id")).Want("workouts.0.delivery.state", "sent", "workouts.1.delivery.state", "sent")
		p.Call("delete_workouts", `{"ids":[%q]}`, calendar.Text("others.2.id")).Want("deleted", "1", "waiting", "null")
		d.holds(t, "2026-06-16 Tuesday", "2026-06-17 Club run", "2026-06-18 My hills")
		p.Call("get_calendar", `{}`).Want("others.0.id", calendar.Text("others.0.id"), "others.0.date", "2026-06-17", "others.1", "null")
	})
}

func TestAWorkoutDeletedAtTheServiceIsNoticedAndCanBeSentAgain(t *testing.T) {
	eachDestination(t, func(t *testing.T, p *apptest.Pacer, d *destination) {
		p.Call("save_workouts", saveTuesday, 5)
		d.Clear()
		syncRecent(p)
		p.Call("get_calendar", `{}`).Want("workouts.0.delivery.state", "differs")
		d.holds(t)
		d.intercept(func(w http.ResponseWriter, r *http.Request, serve func(http.ResponseWriter)) {
			if r.Method == http.MethodPost { // made anew, but the answer is lost
				serve(httptest.NewRecorder())
				panic(http.ErrAbortHandler)
			}
			serve(w)
		})
		p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "queued")
		d.intercept(nil)
		p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "sent")
		d.holds(t, "2026-06-16 Tuesday")
	})
}

func TestWorkoutsGoToOneDestination(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		intervals, garmin := connectDestination(p, domain.SourceIntervals), connectDestination(p, domain.SourceGarmin)
		p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.destination", "garmin")
		garmin.holds(t, "2026-06-16 Tuesday")
		intervals.holds(t)
		p.OK("athlete", "set", "--send-workouts-to", "intervals")
		garmin.holds(t)
		intervals.holds(t, "2026-06-16 Tuesday")
		p.Call("update_athlete", `{"send_workouts_to":"none"}`)
		intervals.holds(t)
		p.Call("get_calendar", `{}`).Want("workouts.0.delivery.state", "local")
	})
}

func TestEachKindOfRefusalSaysWhatToDo(t *testing.T) {
	for status, want := range map[int][2]string{
		http.StatusUnauthorized:        {"failed", "pacer connect intervals"},
		http.StatusUnprocessableEntity: {"failed", "HTTP 422"},
		http.StatusServiceUnavailable:  {"queued", "having trouble"},
		http.StatusTooManyRequests:     {"queued", "leaves it alone until"},
	} {
		p := apptest.New(t)
		d := connectDestination(p, domain.SourceIntervals)
		d.answerAll(status)
		p.Call("save_workouts", block(2)).Want("workouts.1.delivery.state", want[0]).Mentions("workouts.1.delivery.next_step", want[1])
		d.intercept(nil)
		if status == http.StatusTooManyRequests {
			p.Call("save_workouts", block(2))
			d.holds(t)
		}
		p.With("PACER_NOW", "2026-06-12T12:11:00Z").Call("save_workouts", block(2)).Want("workouts.1.delivery.state", "sent")
	}
}

func TestAnUploadThatIsOffOrFailsIsReported(t *testing.T) {
	p := apptest.New(t)
	d := connectDestination(p, domain.SourceIntervals)
	p.Record(apptest.Outing{Start: "2026-06-11T07:00:00Z", DistanceM: 5000, TimeS: 1500, Edit: func(r *domain.Recording) { r.Summary.Device = "Suunto Race" }})
	p.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "sent").Mentions("problems", "is off for Suunto")
	d.fakeCalendar.(*intervalstest.Calendar).Spoil = func(e *intervalstest.Event) {
		e.PushErrors = []intervalstest.PushError{{Service: "COROS", Message: "Token expired"}}
	}
	p.Call("save_workouts", saveTuesday, 6).Want("workouts.0.delivery.state", "failed").Mentions("workouts.0.delivery.next_step", "COROS: Token expired")
}

// serveMCP starts the built server, and returns a function that sends it a request and waits for the answer.
func serveMCP(t *testing.T, p *apptest.Pacer, args ...string) func(method, params string) string {
	command := p.Command(append([]string{"mcp"}, args...)...)
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = in.Close(), command.Wait() })
	answers := bufio.NewReader(out)
	ask := func(method, params string) string {
		_, _ = fmt.Fprintf(in, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`+"\n", method, params)
		answer, _ := answers.ReadString('\n')
		return answer
	}
	ask("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`)
	return ask
}

func TestTheWorkerRetriesUnlessReadOnly(t *testing.T) {
	p := apptest.New(t)
	d := connectDestination(p, domain.SourceIntervals)
	d.Add("Club run", "2026-06-18")
	d.answerAll(http.StatusServiceUnavailable)
	p.Call("save_workouts", saveTuesday, 5)
	d.intercept(nil)
	d.takeWrites()
	later := p.With("PACER_NOW", "2026-06-12T13:00:00Z")
	await := func(t *testing.T, ask func(string, string) string, text string) {
		for deadline := time.Now().Add(time.Minute); !strings.Contains(ask("tools/call", `{"name":"get_calendar","arguments":{}}`), text); time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the calendar never showed %s", text)
			}
		}
	}
	t.Run("read-only", func(t *testing.T) {
		ask := serveMCP(t, later, "--read-only")
		await(t, ask, "Club run") // so its worker has been at work
		ask("tools/call", `{"name":"sync_now","arguments":{}}`)
		ask("tools/call", `{"name":"save_workouts","arguments":`+fmt.Sprintf(saveTuesday, 6)+`}`)
		if writes := d.takeWrites(); writes > 0 {
			t.Errorf("%d writes", writes)
		}
	})
	t.Run("read-write", func(t *testing.T) {
		await(t, serveMCP(t, later), `"state":"sent"`)
		d.holds(t, "2026-06-16 Tuesday", "2026-06-18 Club run")
	})
}

func TestAWorkoutForADayGoneByIsNotSent(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	garmin := connectDestination(p, domain.SourceGarmin)
	saved := p.Call("save_workouts", `{"workouts":[{"date":"2026-06-01","workout":"30min easy"}]}`)
	saved.Want("workouts.0.delivery.state", "local").Mentions("workouts.0.delivery.next_step", "has passed")
	if held := garmin.Days(); len(held) > 0 {
		t.Errorf("Garmin holds %v", held)
	}
	p.Call("save_workouts", `{"workouts":[{"id":%q,"date":"2026-06-20"}]}`, saved.Text("workouts.0.id")).Want("workouts.0.delivery.state", "sent")
}
