package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/sportname"
)

// stravaLayout is where Strava's activities.csv has what. Its headers are
// translated and five occur twice, but the places hold in every language.
type stravaLayout struct {
	description, elapsed, distance, gear, file int
	metresPer                                  float64
	decimalComma                               bool
}

// The columns of a wide table; the first four are those of a narrow one too.
const (
	stravaID, stravaDate, stravaName, stravaType = 0, 1, 2, 3
	stravaMoving, stravaMetres                   = 16, 17
	stravaAscent, stravaDescent                  = 20, 21
	stravaShownMaxHR, stravaMaxHR, stravaAvgHR   = 7, 30, 31
	stravaCadence, stravaWatts, stravaKcal       = 29, 33, 34
	stravaEffortFelt                             = 43
	stravaNarrow, stravaWide                     = 10, 86
)

// isStravaHeader knows a wide table in any language by its repeated headers.
func isStravaHeader(cells []string) bool {
	if len(cells) >= stravaWide {
		return cells[5] == cells[15] || cells[6] == cells[stravaMetres]
	}
	return len(cells) >= stravaNarrow && slices.Contains([]string{"id", "activityid"}, joined(cells[0])) && columnCalled(cells, "filename") >= 0
}

func columnCalled(header []string, names ...string) int {
	return slices.IndexFunc(header, func(cell string) bool { return slices.Contains(names, joined(cell)) })
}

func stravaLayoutOf(header []string) stravaLayout {
	if len(header) >= stravaWide {
		return stravaLayout{description: 4, elapsed: 5, distance: 6, gear: 11, file: 12, metresPer: metresPerKm}
	}
	layout := stravaLayout{
		description: columnCalled(header, "description", "activitydescription"), elapsed: columnCalled(header, "elapsedtime"),
		distance: columnCalled(header, "distance"), gear: columnCalled(header, "gear", "activitygear"), file: columnCalled(header, "filename"), metresPer: metresPerKm,
	}
	if joined(header[0]) == "id" { // before July 2019
		layout.metresPer = 1
	}
	return layout
}

func decodeStrava(t Table, opts Options) (domain.Ledger, error) {
	ledger, layout := domain.Ledger{Source: domain.SourceStravaExport}, stravaLayoutOf(t.Header)
	order, err := SettleDateOrder(t.Header[stravaDate], t.Column(stravaDate), opts.DateOrder)
	if err != nil {
		return ledger, err
	}
	layout.decimalComma = hasDecimalCommas(t)
	for _, row := range t.Rows {
		if isLabel(row, stravaDate) || slices.Equal(row.Cells, t.Header) {
			continue
		}
		date, dated := ParseDate(row.Cell(stravaDate), order)
		clock, timed := timeOfDay(row.Cell(stravaDate))
		if !dated || !timed || row.Cell(stravaID) == "" {
			ledger.Problems = append(ledger.Problems, fmt.Sprintf("Line %d: it has no id, or %.40q is not a date and time.", row.Line, row.Cell(stravaDate)))
			continue
		}
		s := layout.summary(row, len(t.Header) >= stravaWide)
		s.Start = date.Time(time.UTC).Add(clock)
		ledger.Activities = append(ledger.Activities, domain.Logged{Key: row.Cell(stravaID), Summary: s, File: row.Cell(layout.file)})
	}
	ledger.Kit.Gear = gearOf(ledger.Activities)
	return ledger, nil
}

// hasDecimalCommas spots a table that a spreadsheet has saved again. Strava itself
// writes a point in these columns, in every language.
func hasDecimalCommas(t Table) bool {
	commas := 0
	for _, cell := range slices.Concat(t.Column(stravaMetres), t.Column(stravaAscent), t.Column(stravaAvgHR)) {
		if number, _ := ParseNumber(cell); len(number.Readings) == 1 {
			commas += cmp.Compare(strings.LastIndex(cell, ","), strings.LastIndex(cell, "."))
		}
	}
	return commas > 0
}

func (l stravaLayout) summary(row Row, wide bool) domain.Summary {
	plain := func(column int) domain.Opt {
		number, ok := ParseNumber(row.Cell(column))
		switch {
		case !ok:
			return domain.Opt{}
		case column == l.elapsed: // whole seconds
			return domain.Some(slices.Max(number.Readings))
		case l.decimalComma:
			slices.Reverse(number.Readings)
		}
		return domain.Some(number.Readings[0]).Round(2)
	}
	positive := func(column int) domain.Opt { return domain.Positive(plain(column).Or(0)) }
	s := domain.Summary{Name: row.Cell(stravaName), Description: row.Cell(l.description), ElapsedS: positive(l.elapsed)}
	s.Sport, s.SubSport = sportname.Read(row.Cell(stravaType))
	if shown, ok := ParseNumber(row.Cell(l.distance)); ok && (s.Sport == domain.Swim || s.SubSport == "rowing") {
		s.DistanceM = domain.Positive(slices.Max(shown.Readings)) // these are in metres
	} else if ok {
		s.DistanceM = domain.Positive(slices.Min(shown.Readings) * l.metresPer).Round(2)
	}
	if wide {
		s.DistanceM, s.MovingS = positive(stravaMetres).Else(s.DistanceM), positive(stravaMoving)
		s.AscentM, s.DescentM, s.RPE = plain(stravaAscent), plain(stravaDescent), positive(stravaEffortFelt)
		s.AvgHR, s.MaxHR = positive(stravaAvgHR), positive(stravaMaxHR).Else(positive(stravaShownMaxHR))
		s.AvgCadence, s.AvgPowerW, s.CaloriesKcal = positive(stravaCadence), positive(stravaWatts), positive(stravaKcal)
	}
	// Elapsed time may run on for days after a watch was left paused.
	const longestStopS = 6 * 3600
	if s.TimerS = s.MovingS.Else(s.ElapsedS); s.ElapsedS.Or(0) > 2*s.TimerS.Or(0)+longestStopS {
		s.ElapsedS = s.TimerS
	}
	if gear := row.Cell(l.gear); gear != "" {
		s.Gear = []string{gear}
	}
	if row.Cell(l.file) == "" {
		s.AddFlag(domain.FlagManual)
	}
	if s.Sport == "" {
		guessSport(&s)
	}
	return s
}

// gearOf adds up the gear that activities name. Strava does not say what is
// retired, so that is whatever lay unused for the last half year of the list.
func gearOf(activities []domain.Logged) []domain.Gear {
	const idleDays = 183
	byName, lastUse, end := map[string]domain.Gear{}, map[string]domain.Date{}, domain.Date(0)
	for i := range activities {
		s := &activities[i].Summary
		date := domain.DateOf(s.Start)
		end = max(end, date)
		for _, name := range s.Gear {
			gear := byName[name]
			gear.ID, gear.Name, gear.Since = name, name, min(cmp.Or(gear.Since, date), date)
			gear.DistanceM = domain.Some(gear.DistanceM.Or(0) + s.DistanceM.Or(0))
			if gear.Type = cmp.Or(gear.Type, "shoes"); s.Sport == domain.Ride {
				gear.Type = "bike"
			}
			byName[name], lastUse[name] = gear, max(lastUse[name], date)
		}
	}
	var all []domain.Gear
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		gear := byName[name]
		gear.DistanceM, gear.Retired = gear.DistanceM.Round(0), end.DaysSince(lastUse[name]) > idleDays
		all = append(all, gear)
	}
	return all
}
