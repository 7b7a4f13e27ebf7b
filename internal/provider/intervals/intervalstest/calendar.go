package intervalstest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Calendar is the fake's events. Like the service, it builds the steps from
// the description, answers 200 whatever it lost, and makes a second event for
// a second POST.
type Calendar struct {
	// Spoil, when set, changes each event as it is stored, and tells nobody.
	Spoil func(*Event)

	mu     sync.Mutex
	lastID int64
	events []Event
}

// Event is a calendar entry.
type Event struct {
	ID          int64  `json:"id"`
	Category    string `json:"category"`
	Type        string `json:"type"`
	Start       string `json:"start_date_local"`
	Name        string `json:"name"`
	ExternalID  string `json:"external_id,omitempty"`
	Description string `json:"description"`
	Doc         struct {
		Steps []WorkoutStep `json:"steps"`
	} `json:"workout_doc"`
	PushErrors []PushError `json:"push_errors"`
}

// PushError is why the service could not pass an event on.
type PushError struct {
	Service string `json:"service"`
	Message string `json:"message"`
}

// Add puts a workout of somebody else's on a day.
func (c *Calendar) Add(name, date string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	c.events = append(c.events, Event{ID: c.lastID, Category: "WORKOUT", Type: "Run", Start: date + "T00:00:00", Name: name, Description: "- 30m"})
}

// Clear deletes every event, as the athlete might.
func (c *Calendar) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.events = nil
}

// Events returns them all, oldest first.
func (c *Calendar) Events() []Event {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.events)
}

// Days returns "DATE name" for each event, in order.
func (c *Calendar) Days() []string {
	var days []string
	for _, e := range c.Events() {
		days = append(days, e.day()+" "+e.Name)
	}
	slices.Sort(days)
	return days
}

func (e Event) day() string {
	day, _, _ := strings.Cut(e.Start, "T")
	return day
}

// Routes lists the handlers by their patterns. Each gets the place of the event that its path names.
func (c *Calendar) Routes() map[string]http.HandlerFunc {
	routes := map[string]http.HandlerFunc{}
	for pattern, handle := range map[string]func(r *http.Request, at int) (int, any){
		"GET /api/v1/athlete/{athlete}/events":         c.list,
		"POST /api/v1/athlete/{athlete}/events":        c.write,
		"PUT /api/v1/athlete/{athlete}/events/{id}":    c.write,
		"GET /api/v1/athlete/{athlete}/events/{id}":    func(_ *http.Request, at int) (int, any) { return http.StatusOK, c.events[at] },
		"DELETE /api/v1/athlete/{athlete}/events/{id}": c.delete,
	} {
		routes[pattern] = func(w http.ResponseWriter, r *http.Request) {
			c.mu.Lock()
			defer c.mu.Unlock()
			at := slices.IndexFunc(c.events, func(e Event) bool { return strconv.FormatInt(e.ID, 10) == r.PathValue("id") })
			status, body := complaint(http.StatusNotFound, "Event not found")
			if at >= 0 || r.PathValue("id") == "" {
				status, body = handle(r, at)
			}
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(body) // the client may be gone
		}
	}
	return routes
}

func complaint(status int, message string) (int, any) {
	return status, struct {
		Status int    `json:"status"`
		Error  string `json:"error"`
	}{status, message}
}

func (c *Calendar) list(r *http.Request, _ int) (int, any) {
	return http.StatusOK, slices.DeleteFunc(append([]Event{}, c.events...), func(e Event) bool {
		return e.day() < r.FormValue("oldest") || e.day() > r.FormValue("newest") || !strings.Contains(cmp.Or(r.FormValue("category"), e.Category), e.Category)
	})
}

// write lays the body over the event, so that a PUT may be sparse.
func (c *Calendar) write(r *http.Request, at int) (int, any) {
	event := Event{ID: c.lastID + 1}
	if at >= 0 {
		event = c.events[at]
	}
	if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
		return complaint(http.StatusBadRequest, "JSON parse error")
	}
	if _, err := time.Parse("2006-01-02T15:04:05", event.Start); err != nil || event.Name == "" || event.Category != "WORKOUT" {
		return complaint(http.StatusUnprocessableEntity, "Invalid event")
	}
	if event.Doc.Steps, event.PushErrors = ParseWorkout(event.Description), nil; c.Spoil != nil {
		c.Spoil(&event)
	}
	if at >= 0 {
		c.events[at] = event
	} else {
		c.lastID, c.events = event.ID, append(c.events, event)
	}
	return http.StatusOK, event
}

func (c *Calendar) delete(_ *http.Request, at int) (int, any) {
	c.events = slices.Delete(c.events, at, at+1)
	return http.StatusOK, struct{}{}
}
