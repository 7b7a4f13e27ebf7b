package charts

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	weekDays = 7
	hourS    = 3600
	dayS     = 24 * hourS
)

// sketch is one drawing in the making.
type sketch struct {
	*Studio
	Request
	period domain.Period
	out    Drawing
	// whyEmpty replaces the chart's usual advice on getting the data.
	whyEmpty string
}

// tell adds findings to the meaning.
func (k *sketch) tell(findings ...domain.Finding) { k.quote(k.Words.SayAll(findings)...) }

// quote adds sentences that a tool has worded.
func (k *sketch) quote(sentences ...string) {
	for _, sentence := range sentences {
		k.out.Meaning = strings.TrimSpace(k.out.Meaning + " " + sentence)
	}
}

// figure adds a key number, if it is known. Its label is the word of its key.
func (k *sketch) figure(key string, unit domain.Unit, value domain.Opt) {
	k.labelled(key, k.word(key), unit, value)
}

func (k *sketch) labelled(key, label string, unit domain.Unit, value domain.Opt) {
	if known, ok := value.Get(); ok {
		if suffix := unitSuffixes[unit]; !strings.HasSuffix(key, suffix) {
			key += suffix
		}
		k.out.Numbers = append(k.out.Numbers, Number{Name: key, Label: label, Value: domain.Round(known, 2), Text: k.Words.Quantity(unit, known)})
	}
}

func (k *sketch) plot(x chart.Axis, panels ...chart.Panel) {
	k.out.Chart.X, k.out.Chart.Panels = x, panels
}

// overDays plots against dates, up to the end of the period.
func (k *sketch) overDays(panels ...chart.Panel) {
	k.plot(chart.Axis{Scale: chart.Date, Holds: []float64{chart.Day(k.period.To)}, LeastSpan: 2 * weekDays}, panels...)
}

// overWeeks plots against Mondays.
func (k *sketch) overWeeks(panels ...chart.Panel) {
	k.plot(chart.Axis{Scale: chart.Date, LeastSpan: 6 * weekDays}, panels...)
}

func (s *Studio) word(key string) string {
	return s.Words.Say(domain.Finding{Code: "chart.word." + key})
}

// optional returns a message that need not exist.
func (s *Studio) optional(code string) string {
	if text := s.Words.Say(domain.Finding{Code: code}); text != code {
		return text
	}
	return ""
}

// dated writes "25 Dec 2026".
func (s *Studio) dated(date domain.Date) string {
	return s.Words.DayOfMonth(date) + " " + strconv.Itoa(date.Time(time.UTC).Year())
}

// day is a message's date. It names the year only of one that is far off.
func (s *Studio) day(date domain.Date) domain.Arg {
	const nearDays = 180
	if days := date.DaysSince(s.Today); days < -nearDays || days > nearDays {
		return domain.Text("date", s.dated(date))
	}
	return domain.Text("date", s.Words.DayOfMonth(date))
}

func (s *Studio) locale() chart.Locale {
	l, _ := once(s, "locale", func() (l chart.Locale, _ error) {
		l.Language, l.DecimalComma = string(s.Words.Language), strings.Contains(s.Words.Number(0.5, 1), ",")
		for month := time.January; month <= time.December; month++ {
			l.Months = append(l.Months, s.Words.ShortMonth(domain.NewDate(2001, month, 1)))
		}
		return l, nil
	})
	return l
}

func (s *Studio) series(key string, form chart.Form, style chart.Style) chart.Series {
	return chart.Series{Name: s.word(key), Form: form, Style: style}
}

func (s *Studio) weeklyBars(name string, style chart.Style) chart.Series {
	return chart.Series{Name: name, Form: chart.Bars, Style: style, Slot: weekDays}
}

func toned(tone chart.Tone) chart.Style  { return chart.Style{Tone: tone} }
func faint(tone chart.Tone) chart.Style  { return chart.Style{Tone: tone, Faint: true} }
func dashed(tone chart.Tone) chart.Style { return chart.Style{Tone: tone, Dash: chart.Dashed} }

func hatched(tone chart.Tone, hatch chart.Hatch) chart.Style {
	return chart.Style{Tone: tone, Hatch: hatch}
}

func panel(y chart.Axis, series ...chart.Series) chart.Panel {
	return chart.Panel{Y: y, Series: series}
}

func orGap(value domain.Opt) float64 { return value.Or(chart.Gap()) }

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// average is the mean of the values that are not gaps.
func average(values []float64) domain.Opt {
	var sum, count float64
	for _, value := range values {
		if domain.Some(value).Known() {
			sum, count = sum+value, count+1
		}
	}
	return domain.Some(sum / count)
}

func percent(name string, share float64) domain.Arg {
	return domain.Num(name, domain.UnitPercent, domain.Round(100*share, 0))
}
