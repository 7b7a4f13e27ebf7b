package garmintest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Calendar is the fake's workouts and their days. Like Garmin, it goes by
// numeric ids and rewrites the keys beside them, accepts a wrong id, and makes
// a second workout or entry for a second POST.
type Calendar struct {
	// Spoil, when set, changes each step as it is stored, and tells nobody.
	Spoil func(*WorkoutStep)

	mu       sync.Mutex
	lastID   int64
	workouts map[int64]Workout
	entries  []scheduled
}

type scheduled struct {
	id, workoutID int64
	date          string
}

// Add puts a workout of somebody else's on a day.
func (c *Calendar) Add(name, date string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.schedule(c.store(Workout{Name: name, Sport: workoutSport{ID: 1, Key: "running"}}).ID, date)
}

// Clear deletes every workout and entry, as the athlete might.
func (c *Calendar) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.workouts, c.entries = nil, nil
}

// Workouts returns the library, oldest first.
func (c *Calendar) Workouts() []Workout {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.library()
}

// Days returns "DATE name" for each entry, in order.
func (c *Calendar) Days() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var days []string
	for _, entry := range c.entries {
		days = append(days, entry.date+" "+c.workouts[entry.workoutID].Name)
	}
	slices.Sort(days)
	return days
}

func (c *Calendar) library() []Workout {
	workouts := []Workout{}
	for _, id := range slices.Sorted(maps.Keys(c.workouts)) {
		workouts = append(workouts, c.workouts[id])
	}
	return workouts
}

func (c *Calendar) store(w Workout) Workout {
	if w.ID == 0 {
		w.ID = c.newID()
	}
	if c.workouts == nil {
		c.workouts = map[int64]Workout{}
	}
	c.workouts[w.ID] = w
	return w
}

func (c *Calendar) schedule(workoutID int64, date string) scheduled {
	c.entries = append(c.entries, scheduled{id: c.newID(), workoutID: workoutID, date: date})
	return c.entries[len(c.entries)-1]
}

func (c *Calendar) newID() int64 {
	const first = 1_000_000_000
	c.lastID++
	return first + c.lastID
}

// Routes lists the handlers by their patterns. Each returns a status and a body, which may be nil.
func (c *Calendar) Routes() map[string]http.HandlerFunc {
	routes := map[string]http.HandlerFunc{}
	for pattern, handle := range map[string]func(r *http.Request, id int64) (int, any){
		"GET /workout-service/workouts":                c.listWorkouts,
		"POST /workout-service/workout":                c.writeWorkout,
		"PUT /workout-service/workout/{id}":            c.writeWorkout,
		"GET /workout-service/workout/{id}":            c.readWorkout,
		"DELETE /workout-service/workout/{id}":         c.deleteWorkout,
		"POST /workout-service/schedule/{id}":          c.addEntry,
		"GET /workout-service/schedule/{id}":           c.readEntry,
		"DELETE /workout-service/schedule/{id}":        c.deleteEntry,
		"GET /calendar-service/year/{year}/month/{id}": c.month,
	} {
		routes[pattern] = func(w http.ResponseWriter, r *http.Request) {
			c.mu.Lock()
			defer c.mu.Unlock()
			id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
			status, body := handle(r, id)
			w.Header().Set("Content-Type", "application/json")
			if w.WriteHeader(status); body != nil {
				_ = json.NewEncoder(w).Encode(body) // the client may be gone
			}
		}
	}
	return routes
}

func complaint(status int, message string) (int, any) {
	return status, map[string]string{"message": message, "error": strings.ReplaceAll(http.StatusText(status), " ", "") + "Exception"}
}

func (c *Calendar) listWorkouts(r *http.Request, _ int64) (int, any) {
	start, _ := strconv.Atoi(r.FormValue("start"))
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	rows := c.library()
	slices.Reverse(rows)
	for i := range rows {
		rows[i].Segments = nil
	}
	return http.StatusOK, rows[min(start, len(rows)):min(start+limit, len(rows))]
}

func (c *Calendar) writeWorkout(r *http.Request, id int64) (int, any) {
	var w Workout
	if err := json.NewDecoder(r.Body).Decode(&w); err != nil {
		return complaint(http.StatusBadRequest, "Unreadable workout")
	}
	if _, exists := c.workouts[id]; id != 0 && !exists {
		return complaint(http.StatusNotFound, "Workout not found")
	}
	if w.ID != id {
		return complaint(http.StatusBadRequest, "The workout id does not match")
	}
	if status, problem := w.accept(c.Spoil); problem != "" {
		return complaint(status, problem)
	}
	if w = c.store(w); id != 0 {
		return http.StatusNoContent, nil
	}
	return http.StatusOK, w
}

func (c *Calendar) readWorkout(_ *http.Request, id int64) (int, any) {
	if w, ok := c.workouts[id]; ok {
		return http.StatusOK, w
	}
	return complaint(http.StatusNotFound, "Workout not found")
}

// deleteWorkout leaves the workout's entries behind: what Garmin does with them is not known.
func (c *Calendar) deleteWorkout(r *http.Request, id int64) (int, any) {
	if status, body := c.readWorkout(r, id); status != http.StatusOK {
		return status, body
	}
	delete(c.workouts, id)
	return http.StatusNoContent, nil
}

type entryReply struct {
	ID      int64            `json:"workoutScheduleId"`
	Date    string           `json:"calendarDate"`
	Workout map[string]int64 `json:"workout"`
}

type monthItem struct {
	ID        int64  `json:"id"`
	Type      string `json:"itemType"`
	Date      string `json:"date"`
	Title     string `json:"title,omitempty"`
	Sport     string `json:"sportTypeKey,omitempty"`
	WorkoutID *int64 `json:"workoutId"`
}

func (e scheduled) reply() entryReply {
	return entryReply{e.id, e.date, map[string]int64{"workoutId": e.workoutID}}
}

func (c *Calendar) addEntry(r *http.Request, workoutID int64) (int, any) {
	var day struct{ Date string }
	if status, body := c.readWorkout(r, workoutID); status != http.StatusOK {
		return status, body
	}
	if err := json.NewDecoder(r.Body).Decode(&day); err != nil || len(day.Date) != len(time.DateOnly) {
		return complaint(http.StatusBadRequest, "Invalid date")
	}
	return http.StatusOK, c.schedule(workoutID, day.Date).reply()
}

func (c *Calendar) readEntry(_ *http.Request, id int64) (int, any) {
	if at := slices.IndexFunc(c.entries, func(e scheduled) bool { return e.id == id }); at >= 0 {
		return http.StatusOK, c.entries[at].reply()
	}
	return complaint(http.StatusNotFound, "Schedule not found")
}

func (c *Calendar) deleteEntry(r *http.Request, id int64) (int, any) {
	if status, body := c.readEntry(r, id); status != http.StatusOK {
		return status, body
	}
	c.entries = slices.DeleteFunc(c.entries, func(e scheduled) bool { return e.id == id })
	return http.StatusNoContent, nil
}

// month counts from 0, and lists a weigh-in too, as the real calendar holds more than workouts.
func (c *Calendar) month(r *http.Request, month int64) (int, any) {
	prefix := fmt.Sprintf("%s-%02d-", r.PathValue("year"), month+1)
	items := []monthItem{{ID: 1, Type: "weight", Date: prefix + "01"}}
	for _, e := range c.entries {
		if w := c.workouts[e.workoutID]; strings.HasPrefix(e.date, prefix) {
			items = append(items, monthItem{e.id, "workout", e.date, w.Name, w.Sport.Key, &e.workoutID})
		}
	}
	return http.StatusOK, map[string][]monthItem{"calendarItems": items}
}
