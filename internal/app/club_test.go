package app_test

import (
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/intervals/intervalstest"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/store/storetest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

const (
	runsAtTheSource = 4
	clubClients     = 8
)

// member is an athlete with an account of their own at the fake intervals.icu,
// and what the replicas acknowledged of their writes.
type member struct {
	token   string
	account *intervalstest.Server

	mu       sync.Mutex
	writes   int
	notes    []string
	workouts []string
	uploads  int
}

// testClub is two replicas, each a process with a data folder of its own.
type testClub struct {
	t         *testing.T
	pacer     *apptest.Pacer
	db        *store.DB
	members   []*member
	accounts  sync.Map // by key
	addresses [2]string
	replicas  [2]*exec.Cmd
	http      *http.Client
	log       *os.File
	// repeated counts the requests that had to be sent again.
	repeated atomic.Int64
}

// PACER_TEST_ATHLETES sets the size, as make club does.
func TestAClubLosesNothingWhenAReplicaDiesAndPostgresCrashes(t *testing.T) {
	size := testSize("PACER_TEST_ATHLETES", 12)
	config, crash := storetest.OwnPostgres(t)
	c := newTestClub(t, config)
	c.enrol(1)
	c.start(0)
	c.start(1)
	c.awaitSync()
	t.Logf("one athlete, one client: %s", c.timeReads(1, max(size/5, 10)))

	c.kill(0)
	c.kill(1)
	c.enrol(size - 1)
	began := time.Now()
	c.start(0)
	c.start(1)
	t.Logf("%d athletes, %d clients, while all are first synced: %s", size, clubClients, c.timeReads(clubClients, size))
	c.awaitSync()
	t.Logf("all synced in the background after %v", time.Since(began).Round(time.Second))
	t.Logf("%d athletes, one client: %s", size, c.timeReads(1, max(size/5, 10)))
	t.Logf("%d athletes, %d clients: %s", size, clubClients, c.timeReads(clubClients, size))

	var acknowledged atomic.Int64
	var stop atomic.Bool
	var clients sync.WaitGroup
	for client := range clubClients {
		random := rand.New(rand.NewPCG(13, uint64(client)))
		clients.Go(func() {
			for !stop.Load() && c.write(c.members[random.IntN(size)]) {
				acknowledged.Add(1)
			}
		})
	}
	for _, fault := range []func(){func() { c.kill(0) }, func() { c.start(0) }, crash, func() { stop.Store(true) }} {
		enough := acknowledged.Load() + int64(max(size/2, 20))
		c.await("writes", func() bool { return acknowledged.Load() >= enough || t.Failed() })
		fault()
	}
	clients.Wait()
	t.Logf("%d writes acknowledged; %d requests were sent again", acknowledged.Load(), c.repeated.Load())
	if c.repeated.Load() == 0 {
		t.Error("no request met a fault")
	}
	inParallel(clubClients, size, func(i int) { c.verify(c.members[i]) })
}

func newTestClub(t *testing.T, config store.Config) *testClub {
	config.SecretKey = "the key that the replicas share"
	c := &testClub{
		t: t, db: storetest.Open(t, config), addresses: [2]string{testkit.FreeAddress(t), testkit.FreeAddress(t)},
		http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clubClients}, Timeout: time.Minute},
	}
	// One address serves every account, by its key.
	service := httptest.NewServer(&httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		_, key, _ := r.In.BasicAuth()
		found, _ := c.accounts.Load(key)
		if address, ok := found.(*url.URL); ok {
			r.SetURL(address)
			r.Out.SetBasicAuth("API_KEY", intervalstest.Key)
		}
	}})
	t.Cleanup(service.Close)
	c.pacer = apptest.On(t, config).With("PACER_SECRET_KEY", config.SecretKey).With("PACER_PUBLIC_URL", "https://club.example.org").
		With("PACER_INTERVALS_URL", service.URL).With("PACER_REQUEST_GAP", "0s")
	var err error
	c.log, err = os.Create(filepath.Join(t.TempDir(), "replicas.log"))
	must(t, err)
	t.Cleanup(func() {
		c.kill(0)
		c.kill(1)
		_ = c.log.Close()
		logged, _ := os.ReadFile(c.log.Name())
		for line := range strings.Lines(string(logged)) {
			if t.Failed() && !strings.Contains(line, "level=INFO") {
				t.Log(strings.TrimSpace(line))
			}
		}
	})
	return c
}

// clubRun is the kilometre that every member ran so many days ago.
func clubRun(t *testing.T, daysAgo int) (start time.Time, file []byte) {
	start = syncDay.AddDays(-daysAgo).Time(time.FixedZone("", 2*3600)).Add(7 * time.Hour)
	return start, apptest.Outing{Start: start.Format(time.RFC3339), DistanceM: 1000, TimeS: 300, HR: 140}.FIT(t)
}

func (c *testClub) enrol(count int) {
	ctx, keys := c.t.Context(), &account.Keys{DB: c.db, Now: time.Now}
	for range count {
		key := "member" + strconv.Itoa(len(c.members))
		athlete, err := c.db.Owner(ctx)
		if len(c.members) > 0 {
			athlete, err = c.db.AddAthlete(ctx, key)
		}
		must(c.t, err)
		m := &member{account: intervalstest.New(c.t)}
		for daysAgo := 1; daysAgo <= runsAtTheSource; daysAgo++ {
			start, file := clubRun(c.t, daysAgo)
			m.account.Activities = append(m.account.Activities, intervalstest.Activity{ID: fmt.Sprint("i", daysAgo), Name: key, Start: start, DistanceM: 1000, TimeS: 300, FIT: file})
		}
		address, err := url.Parse(m.account.URL)
		must(c.t, err)
		c.accounts.Store(key, address)
		m.token, err = keys.Issue(ctx, domain.Credential{Athlete: athlete.ID, Kind: domain.PersonalToken}, 0)
		must(c.t, err)
		must(c.t, c.db.For(athlete.ID).Write(ctx, func(tx *store.Tx) error {
			return tx.PutCredentials(ctx, domain.SourceIntervals, domain.Credentials{Key: key})
		}))
		c.members = append(c.members, m)
	}
}

func (c *testClub) start(replica int) {
	c.replicas[replica] = c.pacer.With("PACER_DATA", c.t.TempDir()).Command("serve", "--listen", c.addresses[replica])
	c.replicas[replica].Stderr = c.log
	must(c.t, c.replicas[replica].Start())
	c.await("a replica", func() bool {
		status, _ := c.send(replica, http.MethodGet, "/healthz", "", "")
		return status == http.StatusOK
	})
}

func (c *testClub) kill(replica int) {
	if process := c.replicas[replica]; process != nil {
		_ = process.Process.Kill()
		_ = process.Wait()
	}
}

func (c *testClub) await(what string, done func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(2*time.Minute + time.Duration(len(c.members))*time.Second); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (c *testClub) awaitSync() {
	for id := range domain.AthleteID(len(c.members)) {
		c.await("the background sync", func() bool {
			connection, err := c.db.For(id+1).Connection(c.t.Context(), domain.SourceIntervals)
			return err == nil && !connection.NextSync.IsZero()
		})
	}
}

// send returns the status 0 when no answer came.
func (c *testClub) send(replica int, method, path, token, body string) (status int, reply string) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, "http://"+c.addresses[replica]+path, strings.NewReader(body))
	if err != nil {
		return 0, err.Error()
	}
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	response, err := c.http.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, string(content)
}

// post does as a client behind a load balancer: without an answer, or told to try again, it asks the other replica.
func (c *testClub) post(m *member, path, body string) (reply string, ok bool) {
	status := 0
	for replica, deadline := rand.IntN(2), time.Now().Add(time.Minute); time.Now().Before(deadline); replica = 1 - replica {
		if status, reply = c.send(replica, http.MethodPost, path, m.token, body); status != 0 && status != http.StatusServiceUnavailable {
			break
		}
		c.repeated.Add(1)
		time.Sleep(20 * time.Millisecond)
	}
	if status != http.StatusOK {
		c.t.Errorf("%s: %d %.300s", path, status, reply)
	}
	return reply, status == http.StatusOK
}

func (c *testClub) timeReads(clients, calls int) string {
	took := make([]float64, calls)
	began := time.Now()
	inParallel(clients, calls, func(i int) {
		asked := time.Now()
		reply, _ := c.post(c.members[i*7%len(c.members)], "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_today"}}`)
		if took[i] = time.Since(asked).Seconds() * 1000; !strings.Contains(reply, "weekday") {
			c.t.Errorf("get_today: %.300s", reply)
		}
	})
	slices.Sort(took)
	return fmt.Sprintf("get_today over MCP takes %.1f ms, 95%% within %.1f ms; %.0f calls a second", took[calls/2], took[calls*95/100], float64(calls)/time.Since(began).Seconds())
}

// write makes a member's next write: in turn a workout, a note and an upload. Uploads
// begin with the runs that the source has too.
func (c *testClub) write(m *member) (ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch m.writes++; m.writes % 3 {
	case 1:
		date, name := syncDay.AddDays(1+len(m.workouts)), fmt.Sprint("Workout ", m.writes)
		_, ok = c.post(m, "/api/v1/save_workouts", fmt.Sprintf(`{"workouts":[{"date":"%s","name":%q,"workout":"5min @ 6:00-6:20/km"}]}`, date, name))
		m.workouts = append(m.workouts, fmt.Sprint(date, " ", name))
	case 2:
		m.notes = append(m.notes, fmt.Sprint("Note ", m.writes))
		_, ok = c.post(m, "/api/v1/save_note", fmt.Sprintf(`{"text":%q}`, m.notes[len(m.notes)-1]))
	default:
		m.uploads++
		_, file := clubRun(c.t, runsAtTheSource-1+m.uploads)
		_, ok = c.post(m, "/api/v1/import", string(file))
	}
	return ok
}

func (c *testClub) verify(m *member) {
	call := func(tool, arguments string) apptest.JSON {
		reply, _ := c.post(m, "/api/v1/"+tool, arguments)
		return apptest.Parse(c.t, reply)
	}
	// An upload that changes nothing hastens the deliveries that wait for their next try.
	_, file := clubRun(c.t, 1)
	call("import", string(file))
	call("list_activities", `{}`).Want("total", strconv.Itoa(max(runsAtTheSource, runsAtTheSource-1+m.uploads)))
	var notes, workouts []string
	for _, note := range call("search_notes", `{}`).List("notes") {
		notes = append([]string{note.Text("text")}, notes...)
	}
	for _, workout := range call("get_calendar", `{"from":"2026-06-13","to":"2026-08-31"}`).List("workouts") {
		workouts = append(workouts, workout.Want("delivery.state", "sent").Text("date")+" "+workout.Text("name"))
	}
	if onTheWatch := m.account.Calendar.Days(); !slices.Equal(notes, m.notes) || !slices.Equal(workouts, m.workouts) || !slices.Equal(onTheWatch, m.workouts) {
		c.t.Errorf("acknowledged %q and %q; stored %q and %q; delivered %q", m.notes, m.workouts, notes, workouts, onTheWatch)
	}
}

func inParallel(workers, count int, do func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	group.Wait()
}
