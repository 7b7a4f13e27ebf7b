package garmin

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
)

const (
	workoutPath  = "/workout-service/workout"
	schedulePath = "/workout-service/schedule/"
)

// Calendar keeps workouts on a signed-in account's calendar.
//
// Garmin has no idempotency key, and a second POST makes a second workout or a
// second entry. So each description ends in a mark with the entry's id, and
// whenever an earlier write may have happened, Calendar looks before it posts.
type Calendar struct {
	client    *Client
	abilities *watchAbilities // once fetched
	library   []wireWorkout   // once fetched; without steps
}

// Calendar returns the account's calendar, for one round of work.
func (c *Client) Calendar() *Calendar { return &Calendar{client: c} }

func mark(entryID string) string { return "[Pacer " + entryID + "]" }

// Put creates or updates a parcel's workout, schedules it once, and reads both back.
func (c *Calendar) Put(ctx context.Context, parcel domain.Parcel, at domain.Placement) (r domain.Receipt, err error) {
	r.Placement = domain.Placement{WorkoutID: at.WorkoutID, ScheduleID: at.ScheduleID}
	if r.Placement.WorkoutID == "" && len(at.Dates) > 0 {
		if r.Placement.WorkoutID, err = c.findByMark(ctx, parcel.ID); err != nil {
			return r, err
		}
	}
	if parcel.Date.IsZero() { // the copy in Garmin's own library stays
		r.Placement.ScheduleID, err = c.schedule(ctx, domain.Placement{WorkoutID: r.Placement.WorkoutID, ScheduleID: at.ScheduleID, Dates: at.Dates}, 0)
		return r, err
	}
	abilities, err := c.watch(ctx, parcel.Workout)
	if err != nil {
		return r, err
	}
	r.Expected, r.Notices = abilities.adapt(parcel.Workout, parcel.Language)
	id, created, err := c.write(ctx, parcel.ID, r.Placement.WorkoutID, describe(toWire(r.Expected), parcel))
	if err != nil {
		return r, err
	}
	if created { // a new workout stands on no day yet
		at = domain.Placement{}
	} else if id != r.Placement.WorkoutID {
		at.ScheduleID = ""
	}
	at.WorkoutID, r.Placement.WorkoutID, r.Placement.ScheduleID = id, id, at.ScheduleID
	scheduleID, err := c.schedule(ctx, at, parcel.Date)
	if err != nil {
		return r, err
	}
	r.Placement.ScheduleID, r.Placement.Dates = scheduleID, []domain.Date{parcel.Date}
	return r, c.readBack(ctx, &r)
}

func describe(wire wireWorkout, parcel domain.Parcel) wireWorkout {
	const longestText = 480 // with the mark, within Garmin's 512 characters
	text := []rune(parcel.Text)
	if len(text) > longestText {
		text = append(text[:longestText], '…')
	}
	wire.Name, wire.Description = parcel.Name, string(text)+"\n"+mark(parcel.ID)
	return wire
}

// write updates the workout with an id, or creates one when there is none. If
// the athlete has deleted it, an earlier try may have made its successor already.
func (c *Calendar) write(ctx context.Context, entryID, id string, wire wireWorkout) (written string, created bool, err error) {
	if id != "" {
		if err = c.update(ctx, id, wire); domain.CodeOf(err) != domain.NotFound {
			return id, false, err
		}
		if id, err = c.findByMark(ctx, entryID); err != nil {
			return "", false, err
		}
	}
	if id != "" {
		return id, false, c.update(ctx, id, wire)
	}
	var stored struct {
		ID outbound.ID `json:"workoutId"`
	}
	if err = c.client.Call(ctx, http.MethodPost, workoutPath, wire, &stored); err == nil && stored.ID == "" {
		err = c.client.misshapen("workoutId")
	}
	return string(stored.ID), true, err
}

func (c *Calendar) update(ctx context.Context, id string, wire wireWorkout) (err error) {
	if wire.ID, err = strconv.ParseInt(id, 10, 64); err != nil {
		return c.client.misshapen("workoutId")
	}
	return c.client.Call(ctx, http.MethodPut, workoutPath+"/"+id, wire, nil)
}

// schedule leaves a workout once on a day, or with the zero date on none of
// the placement's days, and returns the entry's id.
func (c *Calendar) schedule(ctx context.Context, at domain.Placement, date domain.Date) (kept string, err error) {
	standing, err := c.standing(ctx, at)
	if err != nil {
		return at.ScheduleID, err
	}
	for _, item := range standing {
		if item.Date == date && kept == "" {
			kept = item.Placement.ScheduleID
		} else if err := c.unschedule(ctx, item.Placement.ScheduleID); err != nil {
			return at.ScheduleID, err
		}
	}
	// That an item's id is its schedule id is not confirmed, so the id that scheduling gave is kept too.
	listed := slices.ContainsFunc(standing, func(e domain.OutsideEntry) bool { return e.Placement.ScheduleID == at.ScheduleID })
	switch {
	case at.ScheduleID == "" || listed || len(standing) == 0:
	case kept != "" && len(standing) == 1:
		kept = at.ScheduleID
	case kept == "":
		if err := c.unschedule(ctx, at.ScheduleID); err != nil {
			return at.ScheduleID, err
		}
	}
	if kept != "" || date.IsZero() {
		return kept, nil
	}
	var created struct {
		ID outbound.ID `json:"workoutScheduleId"`
	}
	day := struct {
		Date domain.Date `json:"date"`
	}{date}
	err = c.client.Call(ctx, http.MethodPost, schedulePath+at.WorkoutID, day, &created)
	return string(created.ID), err
}

func (c *Calendar) unschedule(ctx context.Context, scheduleID string) error {
	return domain.UnlessNotFound(c.client.Call(ctx, http.MethodDelete, schedulePath+scheduleID, nil, nil))
}

// standing returns a workout's entries on the placement's days. In case the
// calendar lags behind, a known entry that it lacks is asked for by its id.
func (c *Calendar) standing(ctx context.Context, at domain.Placement) ([]domain.OutsideEntry, error) {
	if at.WorkoutID == "" || len(at.Dates) == 0 {
		return nil, nil
	}
	items, err := c.itemsOfMonths(ctx, at.Dates)
	items = slices.DeleteFunc(items, func(e domain.OutsideEntry) bool {
		isKnown := e.Placement.ScheduleID == at.ScheduleID
		return e.Placement.WorkoutID != at.WorkoutID || (!isKnown && !slices.Contains(at.Dates, e.Date))
	})
	if err != nil || at.ScheduleID == "" || len(items) > 0 {
		return items, err
	}
	var entry struct {
		Date stamp `json:"calendarDate"`
	}
	if err := c.client.Call(ctx, http.MethodGet, schedulePath+at.ScheduleID, nil, &entry); err != nil {
		return nil, domain.UnlessNotFound(err)
	}
	return []domain.OutsideEntry{{Date: entry.Date.Day(), Placement: at}}, nil
}

func (c *Calendar) readBack(ctx context.Context, r *domain.Receipt) error {
	var stored wireWorkout
	if err := c.client.Call(ctx, http.MethodGet, workoutPath+"/"+r.Placement.WorkoutID, nil, &stored); domain.UnlessNotFound(err) != nil {
		return err
	}
	r.Found, r.URL = fromWire(stored), host("connect", c.client.credentials.China)+"/modern/workout/"+r.Placement.WorkoutID
	standing, err := c.standing(ctx, r.Placement)
	if len(standing) > 0 {
		r.FoundDate, r.Placement.ScheduleID = standing[0].Date, cmp.Or(r.Placement.ScheduleID, standing[0].Placement.ScheduleID)
	}
	return err
}

// Remove unschedules an entry's workout, since deleting one may leave its entries, and then deletes it.
func (c *Calendar) Remove(ctx context.Context, entryID string, at domain.Placement) (err error) {
	if at.WorkoutID == "" && len(at.Dates) > 0 {
		at.WorkoutID, err = c.findByMark(ctx, entryID)
	}
	if err != nil || at.WorkoutID == "" {
		return err
	}
	if _, err := c.schedule(ctx, at, 0); err != nil {
		return err
	}
	return domain.UnlessNotFound(c.client.Call(ctx, http.MethodDelete, workoutPath+"/"+at.WorkoutID, nil, nil))
}

// Follow moves or unschedules another's entry. Its workout is never touched.
func (c *Calendar) Follow(ctx context.Context, entry domain.OutsideEntry) (domain.Placement, error) {
	at := entry.Placement
	if entry.MoveTo == entry.Date && !entry.Remove {
		return at, nil
	}
	moved := domain.Placement{WorkoutID: at.WorkoutID, Dates: []domain.Date{entry.MoveTo}}
	if !entry.Remove {
		var err error
		if moved.ScheduleID, err = c.schedule(ctx, moved, entry.MoveTo); err != nil {
			return at, err
		}
	}
	return moved, c.unschedule(ctx, at.ScheduleID)
}

// Scheduled lists the workouts on the calendar between two days.
func (c *Calendar) Scheduled(ctx context.Context, from, to domain.Date) ([]domain.OutsideEntry, error) {
	var days []domain.Date
	for date := from; date <= to; date++ {
		days = append(days, date)
	}
	items, err := c.itemsOfMonths(ctx, days)
	return slices.DeleteFunc(items, func(e domain.OutsideEntry) bool { return e.Date < from }), err
}

// itemsOfMonths lists the workouts in each month that holds one of the days.
func (c *Calendar) itemsOfMonths(ctx context.Context, days []domain.Date) (entries []domain.OutsideEntry, err error) {
	var paths []string
	for _, day := range days {
		year, month, _ := day.Time(time.UTC).Date()
		if path := fmt.Sprintf("/calendar-service/year/%d/month/%d", year, month-1); !slices.Contains(paths, path) { // January is 0
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		var month struct {
			Items []struct {
				ID        outbound.ID `json:"id"`
				Type      string      `json:"itemType"`
				WorkoutID outbound.ID `json:"workoutId"`
				Date      stamp       `json:"date"`
				Title     string      `json:"title"`
				Sport     string      `json:"sportTypeKey"`
			} `json:"calendarItems"`
		}
		if err := c.client.Call(ctx, http.MethodGet, path, nil, &month); err != nil {
			return nil, err
		}
		for _, item := range month.Items {
			// A month's grid shows some days of its neighbours.
			seen := slices.ContainsFunc(entries, func(e domain.OutsideEntry) bool { return e.Placement.ScheduleID == string(item.ID) })
			if item.Type == "workout" && item.ID != "" && !seen {
				entries = append(entries, domain.OutsideEntry{
					Date: item.Date.Day(), Name: item.Title, Sport: keyWhere(workoutSports, func(s workoutSport) bool { return s.Key == item.Sport }),
					Placement: domain.Placement{WorkoutID: string(item.WorkoutID), ScheduleID: string(item.ID)},
				})
			}
		}
	}
	return entries, nil
}

// findByMark returns the id of the workout that an earlier write may have made, or "".
func (c *Calendar) findByMark(ctx context.Context, entryID string) (string, error) {
	const pageSize, mostPages = 100, 50
	if c.library == nil {
		library := []wireWorkout{}
		for page := 0; len(library) == page*pageSize && page < mostPages; page++ {
			var rows []wireWorkout
			if err := c.client.Call(ctx, http.MethodGet, fmt.Sprintf("%ss?start=%d&limit=%d", workoutPath, page*pageSize, pageSize), nil, &rows); err != nil {
				return "", err
			}
			library = append(library, rows...)
		}
		c.library = library
	}
	if at := slices.IndexFunc(c.library, func(w wireWorkout) bool { return strings.Contains(w.Description, mark(entryID)) }); at >= 0 {
		return strconv.FormatInt(c.library[at].ID, 10), nil
	}
	return "", nil
}

// watch returns what the athlete's main watch can run, asking only when it matters.
func (c *Calendar) watch(ctx context.Context, w domain.Workout) (watchAbilities, error) {
	if !dependsOnWatch(w) {
		return anyWatch, nil
	}
	if c.abilities == nil {
		var devices []watchAbilities
		if err := c.client.Call(ctx, http.MethodGet, "/device-service/deviceregistration/devices", nil, &devices); domain.UnlessNotFound(err) != nil {
			return anyWatch, err
		}
		devices = slices.DeleteFunc(devices, func(d watchAbilities) bool { return !d.Workouts && !d.Run })
		c.abilities = &append(devices, anyWatch)[max(0, slices.IndexFunc(devices, func(d watchAbilities) bool { return d.Primary }))]
	}
	return *c.abilities, nil
}
