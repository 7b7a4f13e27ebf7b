package workout

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Row is a line of a form that edits a workout. Its fields are pieces of the
// workout's text, so that there is one grammar.
type Row struct {
	// Role is a [domain.StepKind], or one of the roles below.
	Role string
	// Length is a repeat's count, a pool's length or a step's end; a step without one ends at the lap button.
	Length string
	// How is the effort, stroke, exercise and target.
	How  string
	Note string
}

// The roles of rows that are not steps. The steps of a repeat stand between it and its end.
const (
	RowPool   = "pool"
	RowRepeat = "repeat"
	RowEnd    = "end"
)

// Rows lays a workout out. [Sentence] and [Parse] read it back unchanged.
func Rows(w domain.Workout) (rows []Row) {
	if w.PoolLengthM > 0 {
		rows = append(rows, Row{Role: RowPool, Length: formatDistance(domain.Swim, w.PoolLengthM, w.PoolUnit)})
	}
	return appendRows(rows, w.Sport, w.Steps, false)
}

func appendRows(rows []Row, sport domain.Sport, steps []domain.Step, inRepeat bool) []Row {
	for _, s := range steps {
		if s.IsRepeat() {
			rows = append(rows, Row{Role: RowRepeat, Length: strconv.Itoa(s.Repeat)})
			rows = append(appendRows(rows, sport, s.Steps, true), Row{Role: RowEnd})
			continue
		}
		row := Row{Role: string(s.Kind), How: joinWords(formatManner(s), formatAim(sport, s)), Note: s.Note}
		switch {
		case s.Reps > 0:
			row.Length = strconv.Itoa(s.Reps) + " reps"
		case !s.UntilLap():
			row.Length = formatLength(sport, s, inRepeat)
		}
		row.How = strings.TrimPrefix(row.How, "@ ")
		rows = append(rows, row)
	}
	return rows
}

// Sentence writes rows as a workout's text.
func Sentence(rows []Row) string {
	var text strings.Builder
	separator := ""
	for _, row := range rows {
		length := strings.TrimSpace(row.Length)
		switch row.Role {
		case RowEnd:
			text.WriteString(")")
		case RowRepeat:
			text.WriteString(separator + length + "x(")
			separator = ""
			continue
		case RowPool:
			if length == "" {
				continue
			}
			text.WriteString(separator + length + " pool")
		default:
			text.WriteString(separator + row.stepText())
		}
		separator = ", "
	}
	return text.String()
}

func (r Row) stepText() string {
	length, how, kind := strings.TrimSpace(r.Length), strings.TrimSpace(r.How), kindNames[domain.StepKind(r.Role)]
	if strings.HasPrefix(length, "on ") { // a send-off is a rest by itself
		kind = ""
	}
	if how != "" && unicode.IsDigit(rune(how[0])) && !strings.Contains(how, "@") {
		how = "@ " + how
	}
	note := strings.TrimSpace(strings.ReplaceAll(r.Note, `"`, "'"))
	if note != "" {
		note = `"` + note + `"`
	}
	return joinWords(cmp.Or(length, "until lap"), kind, how, note)
}
