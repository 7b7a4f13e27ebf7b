package calendar

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pacer-coach/pacer/internal/delivery"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

const (
	longestName  = 80 // characters; Garmin's limit
	furthestDays = 2 * 366
)

// editor changes the calendar within one transaction, and journals each change.
type editor struct {
	board   *delivery.Board
	tx      *store.Tx
	by      store.Author
	entries []domain.Entry
	outside []domain.OutsideEntry
	// spokenFor holds the entries that an item of this call stands for, which no other may replace.
	spokenFor map[string]bool

	saved   []domain.Entry
	moved   []domain.OutsideEntry
	removed []string
	notices []domain.Finding
}

func newEditor(ctx context.Context, board *delivery.Board, tx *store.Tx, by store.Author) (e *editor, err error) {
	e = &editor{board: board, tx: tx, by: by, spokenFor: map[string]bool{}}
	if e.entries, err = tx.Entries(ctx, 0, 0); err != nil {
		return nil, err
	}
	e.outside, err = tx.OutsideEntries(ctx)
	return e, err
}

// reserve keeps the entries that the items name, or repeat, from being replaced by name.
func (e *editor) reserve(items []Item) {
	for _, item := range items {
		e.spokenFor[item.ID] = true
		if entry, _, err := e.patch(domain.Entry{}, item); err == nil && item.ID == "" {
			e.spokenFor[e.find(sameWish(entry)).ID] = true
		}
	}
}

// find returns the first entry that passes a test, or one without an id.
func (e *editor) find(test func(domain.Entry) bool) domain.Entry {
	if at := slices.IndexFunc(e.entries, test); at >= 0 {
		return e.entries[at]
	}
	return domain.Entry{}
}

func withID(id string) func(domain.Entry) bool {
	return func(entry domain.Entry) bool { return entry.ID == id }
}

func sameWish(wish domain.Entry) func(domain.Entry) bool {
	return func(entry domain.Entry) bool {
		return entry.Date == wish.Date && entry.Name == wish.Name && reflect.DeepEqual(entry.Workout, wish.Workout)
	}
}

func (e *editor) save(ctx context.Context, item Item) error {
	if item.Remove {
		return e.delete(ctx, item.ID, false)
	}
	if days := item.Date.DaysSince(e.board.Today); !item.Date.IsZero() && (days > furthestDays || days < -furthestDays) {
		return domain.Errorf(domain.Invalid, "date: %s is more than two years from today, %s.", item.Date, e.board.Today)
	}
	was := e.find(withID(item.ID))
	if item.ID != "" && was.ID == "" {
		return e.saveOutside(ctx, item)
	}
	entry, notices, err := e.patch(was, item)
	if err != nil {
		return err
	}
	if was.ID == "" {
		was = e.predecessor(entry, item.Name != "")
	}
	entry.ID = cmp.Or(was.ID, e.newID(entry))
	e.notices = append(e.notices, notices...)
	return e.put(ctx, was, entry)
}

// predecessor is the entry that an item without an id stands for: its equal, so
// that a repeated call adds nothing, or else its namesake on that day.
func (e *editor) predecessor(entry domain.Entry, named bool) domain.Entry {
	if equal := e.find(sameWish(entry)); equal.ID != "" || !named {
		return equal
	}
	namesake := e.find(func(other domain.Entry) bool {
		return !e.spokenFor[other.ID] && other.Date == entry.Date && other.Workout.Sport == entry.Workout.Sport && locale.Fold(other.Name) == locale.Fold(entry.Name)
	})
	if namesake.ID != "" {
		e.notices = append(e.notices, domain.Say("calendar.replaced", domain.Text("name", namesake.Name), domain.Text("was", workout.Format(namesake.Workout))))
	}
	return namesake
}

func (e *editor) newID(entry domain.Entry) string {
	for salt := 0; ; salt++ {
		id := domain.ShortID("entry", fmt.Sprint(e.board.Athlete.ID, entry.Date, salt), entry.Name, string(entry.Workout.Sport), workout.Format(entry.Workout))
		if e.find(withID(id)).ID == "" {
			return id
		}
	}
}

// patch lays an item over an entry, which is the zero one for a new workout.
func (e *editor) patch(entry domain.Entry, item Item) (domain.Entry, []domain.Finding, error) {
	name := strings.Join(strings.FieldsFunc(item.Name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if utf8.RuneCountInString(name) > longestName {
		return entry, nil, domain.Errorf(domain.OverLimit, "name: A name can be %d characters at most.", longestName)
	}
	text := item.Workout
	switch isNew := entry.Workout.Sport == ""; {
	case isNew && text == "":
		return entry, nil, domain.Errorf(domain.Invalid, `workout: A new workout needs its text, such as "45min easy". To change one, give its id.`)
	case item == Item{ID: item.ID}: // nothing to change but its place
		entry.Date = 0
	case !isNew && workout.IsTitle(entry.Name, entry.Workout): // a name that Pacer gave follows the steps
		entry.Name = ""
	}
	if text == "" && item.Sport != "" {
		text = workout.Format(entry.Workout)
	}
	parsed := workout.Parsed{Workout: entry.Workout}
	if text != "" {
		var err error
		if parsed, err = e.board.Author.Parse(text, cmp.Or(domain.Sport(item.Sport), entry.Workout.Sport)); err != nil {
			return entry, nil, err
		}
	}
	entry.Date, entry.Workout, entry.Name = cmp.Or(item.Date, entry.Date), parsed.Workout, cmp.Or(name, entry.Name, workout.Title(e.board.Words, parsed.Workout))
	return entry, parsed.Notices, nil
}

func (e *editor) put(ctx context.Context, was, entry domain.Entry) error {
	resolved, _ := e.board.Resolve(entry)
	questions := resolved.Questions()
	if len(questions) > 0 && !entry.Date.IsZero() {
		return domain.Errorf(domain.Conflict, "%s", strings.Join(e.board.Words.SayAll(questions), " "))
	}
	estimates := slices.DeleteFunc(resolved.Grounds(), func(f domain.Finding) bool { return f.Code != workout.EstimatedGround })
	timeOff, err := e.board.TimeOff(ctx, resolved)
	if err != nil {
		return err
	}
	e.notices = domain.Also(slices.Concat(e.notices, questions, estimates, resolved.Notices), timeOff)
	if !entry.Date.IsZero() && entry.Date < e.board.Today {
		e.notices = append(e.notices, domain.Say("calendar.past", domain.OnDate("today", e.board.Today)))
	}
	if err := e.tx.PutEntry(ctx, entry); err != nil {
		return err
	}
	e.spokenFor[entry.ID] = true
	e.entries, e.saved = append(slices.DeleteFunc(e.entries, withID(entry.ID)), entry), append(e.saved, entry)
	if err := e.board.Queue(ctx, e.tx, entry, !sameWish(entry)(was)); err != nil {
		return err
	}
	return e.journal(ctx, entry.ID, was, entry)
}

func (e *editor) journal(ctx context.Context, id string, was, became domain.Entry) error {
	orNil := func(entry domain.Entry) *domain.Entry {
		if entry.ID == "" {
			return nil
		}
		return &entry
	}
	return e.tx.Journal(ctx, e.by, "workout:"+id, orNil(was), orNil(became))
}

// saveOutside moves another's entry, or puts a workout of Pacer's in its place under the same id.
func (e *editor) saveOutside(ctx context.Context, item Item) error {
	other, err := e.findOutside(item.ID)
	if err != nil {
		return err
	}
	if item.Workout == "" {
		if item.Date.IsZero() || item.Name != "" || item.Sport != "" {
			return domain.Errorf(domain.Invalid, "Somebody else scheduled %q. Give a date alone to move it, or a workout to replace it.", other.Name)
		}
		wished := other
		wished.MoveTo = item.Date
		e.moved = append(e.moved, wished)
		return e.wish(ctx, other, wished)
	}
	item.Sport = cmp.Or(item.Sport, Sport(other.Sport))
	entry, notices, err := e.patch(domain.Entry{ID: other.ID, Date: cmp.Or(other.MoveTo, other.Date), Name: other.Name}, item)
	if err != nil {
		return err
	}
	e.notices = append(e.notices, notices...)
	if err := e.put(ctx, domain.Entry{}, entry); err != nil {
		return err
	}
	wished := other
	wished.Remove = true
	return e.wish(ctx, other, wished)
}

func (e *editor) findOutside(id string) (domain.OutsideEntry, error) {
	at := slices.IndexFunc(e.outside, func(other domain.OutsideEntry) bool { return other.ID == id && !other.Remove })
	if at < 0 {
		return domain.OutsideEntry{}, store.NoSuchEntry(id)
	}
	return e.outside[at], nil
}

func (e *editor) wish(ctx context.Context, was, wished domain.OutsideEntry) error {
	if err := e.tx.PutOutsideEntry(ctx, wished); err != nil {
		return err
	}
	return e.tx.Journal(ctx, e.by, "workout:"+was.ID, was, wished)
}

// delete removes an entry, or with keep moves it to the library.
func (e *editor) delete(ctx context.Context, id string, keep bool) error {
	if slices.Contains(e.removed, id) {
		return nil
	}
	e.removed = append(e.removed, id)
	was := e.find(withID(id))
	if was.ID == "" {
		other, err := e.findOutside(id)
		if err != nil {
			return err
		}
		wished := other
		wished.Remove = true
		return e.wish(ctx, other, wished)
	}
	if keep {
		kept := was
		kept.Date = 0
		return e.put(ctx, was, kept)
	}
	if err := e.tx.DeleteEntry(ctx, id); err != nil {
		return err
	}
	e.entries, e.saved = slices.DeleteFunc(e.entries, withID(id)), slices.DeleteFunc(e.saved, withID(id))
	return e.journal(ctx, id, was, domain.Entry{})
}
