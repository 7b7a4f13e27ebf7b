package table

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/pacer-coach/pacer/internal/domain"
)

// commonNames are what people and apps call a metric, besides its key and its
// title in the registry. They are compared as [wordsOf] leaves them.
var commonNames = map[domain.DailyKey]string{
	domain.DailySleep: "sleep duration, sleep time, total sleep, total sleep duration, total sleep time, time asleep, asleep, " +
		"asleep duration, slept, sommeil, schlaf, schlafdauer, sueno",
	domain.DailySleepScore:     "score de sommeil, schlafscore, schlafwert",
	domain.DailyHRV:            "rmssd, hrv rmssd, overnight hrv, avg hrv, average hrv, avg overnight hrv, heart rate variability, vfc, hfv",
	domain.DailyRestingHR:      "rhr, rest hr, hr rest, resting pulse, resting heartrate, fc repos, fc au repos, ruhepuls, fc en reposo, fc reposo",
	domain.DailySteps:          "step count, total steps, daily steps, pas, schritte, pasos",
	domain.DailyStress:         "avg stress, stress avg, stress level, stress score, estres",
	domain.DailyBodyBatteryMax: "body battery, max body battery, body battery high",
	domain.DailyReadiness:      "readiness score",
	domain.DailyWeight:         "body weight, body mass, poids, gewicht, peso",
	domain.DailyVO2Max:         "vo2",
}

// dateNames are the headers of a date column, the likeliest first.
var dateNames = []string{"date", "calendardate", "summarydate", "datum", "fecha", "day", "jour", "tag", "dia", "datetime", "timestamp"}

// unitTables turn a unit, in a header or a cell, into the stored one.
var unitTables = sync.OnceValue(func() map[domain.Unit]map[string]float64 {
	const poundsPerStone = 14
	spell := func(groups map[string]float64) map[string]float64 {
		factors := map[string]float64{}
		for group, factor := range groups {
			for word := range strings.FieldsSeq(group) {
				factors[word] = factor
			}
		}
		return factors
	}
	return map[domain.Unit]map[string]float64{
		domain.UnitDuration: spell(map[string]float64{
			"s sec secs seconds sek sekunden secondes segundos": 1, "min mins minute minutes minuten minutos": 60, "h hr hrs hours std stunde stunden heures horas": 3600,
		}),
		domain.UnitWeight: spell(map[string]float64{
			"kg kgs kilos kilograms": 1, "g grams": 0.001, "lb lbs pounds": domain.KilogramsPerPound,
			"st stone": poundsPerStone * domain.KilogramsPerPound,
		}),
	}
})

// idleWords may stand beside a name or a number without changing its meaning.
var idleWords = strings.Fields("in of bpm ms pct percent count steps ml kg min hh h mm ss 0 100")

// wordsOf lowers the case, drops accents and splits at anything but a letter
// or digit, and where a capital follows a small letter.
func wordsOf(header string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range norm.NFKD.String(header) {
		if unicode.Is(unicode.Mn, r) {
			continue
		}
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func joined(name string) string { return strings.Join(wordsOf(name), "") }

// metricsByName finds a metric by any of its names, with or without the unit
// that ends its key.
var metricsByName = sync.OnceValue(func() map[string]domain.DailyMetric {
	byName := map[string]domain.DailyMetric{}
	for _, metric := range slices.Backward(domain.DailyMetrics) {
		for name := range strings.SplitSeq(commonNames[metric.Key]+","+metric.Title, ",") {
			byName[joined(name)] = metric
		}
		if words := wordsOf(string(metric.Key)); len(words) > 1 && slices.Contains([]string{"s", "ms", "kg", "pct"}, words[len(words)-1]) {
			byName[strings.Join(words[:len(words)-1], "")] = metric
		}
	}
	for _, metric := range domain.DailyMetrics {
		byName[joined(string(metric.Key))] = metric
	}
	delete(byName, "")
	return byName
})

// metricColumn is a column of a table that holds a daily metric.
type metricColumn struct {
	index  int
	header string
	metric domain.DailyMetric
	factor float64 // to the stored unit; 0 while the unit is not known
	padded bool    // some whole number is written with three decimals
}

// metricOf reads a header as a metric's name with nothing but units around it.
func metricOf(header string) (metricColumn, bool) {
	const mostWords = 12
	// Brackets hold a unit if they can: "Sleep (hr)" is not sleep_hr.
	if at := strings.IndexAny(header, "(["); at > 0 {
		if column, ok := columnNamed(header, joined(header[:at]), wordsOf(header[at:])); ok {
			return column, true
		}
	}
	words := wordsOf(header)
	for length := len(words); length > 0 && len(words) <= mostWords; length-- {
		for from := 0; from+length <= len(words); from++ {
			name, others := strings.Join(words[from:from+length], ""), slices.Concat(words[:from], words[from+length:])
			if column, ok := columnNamed(header, name, others); ok {
				return column, true
			}
		}
	}
	return metricColumn{}, false
}

func columnNamed(header, name string, otherWords []string) (metricColumn, bool) {
	metric, known := metricsByName()[name]
	if !known || (needsExactKey(metric) && header != string(metric.Key)) {
		return metricColumn{}, false
	}
	factor, ok := factorOf(metric, otherWords)
	if unitTables()[metric.Unit] == nil || (factor == 0 && name == joined(string(metric.Key))) {
		factor = 1
	}
	return metricColumn{header: header, metric: metric, factor: factor}, ok
}

// needsExactKey reports whether a metric is stored in a form that a column with
// its everyday name would not have: someone's own "Mood" need not run from 1
// (best) to 4, nor their "Bedtime" count seconds.
func needsExactKey(metric domain.DailyMetric) bool {
	return isRating(metric) || metric.Unit == domain.UnitClock || metric.Unit == domain.UnitElevation
}

func isRating(metric domain.DailyMetric) bool {
	const longestScale = 10
	return metric.Unit == domain.UnitCount && metric.Max <= longestScale
}

// factorOf returns the factor of the first unit among words, or 0. It fails
// when a word is neither a unit nor idle.
func factorOf(metric domain.DailyMetric, words []string) (factor float64, ok bool) {
	for _, word := range slices.Backward(words) {
		if known, isUnit := unitTables()[metric.Unit][word]; isUnit {
			factor = known
		} else if !slices.Contains(idleWords, word) || (word == "min" && !slices.Contains(words, "ml")) {
			return 0, false // a lone "min" beside a heart rate means the lowest
		}
	}
	return factor, true
}

// dateColumn returns the index of the column of dates, or -1.
func dateColumn(header []string) int {
	for _, name := range dateNames {
		at := slices.IndexFunc(header, func(cell string) bool {
			withoutHint, _, _ := strings.Cut(cell, "(")
			return joined(withoutHint) == name
		})
		if at >= 0 {
			return at
		}
	}
	return -1
}
