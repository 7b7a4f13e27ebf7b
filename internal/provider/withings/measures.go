package withings

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
)

// The types of measure.
const (
	weightKg, fatPercent, diastolic, systolic = 1, 6, 9, 10
	muscleKg, waterKg, boneKg                 = 76, 77, 88
)

type group struct {
	At          int64 `json:"date"`
	Attribution int   `json:"attrib"`
	Measures    []struct {
		Type     int     `json:"type"`
		Value    float64 `json:"value"`
		Exponent int     `json:"unit"`
	} `json:"measures"`
}

type page struct {
	Updated outbound.Number `json:"updatetime"`
	Zone    string          `json:"timezone"`
	Groups  []group         `json:"measuregrps"`
	More    json.RawMessage `json:"more"` // a number or a boolean
	Offset  outbound.Number `json:"offset"`
}

func measuresForm(bound string, unixS int64) url.Values {
	return url.Values{"action": {"getmeas"}, "category": {"1"}, "meastypes": {"1,6,9,10,76,77,88"}, bound: {strconv.FormatInt(unixS, 10)}}
}

// Check proves the credentials with a read that finds nothing, and returns the account's id.
func (c *Client) Check(ctx context.Context) (account string, err error) {
	err = c.call(ctx, measuresForm("lastupdate", c.Now().Unix()), &page{})
	return c.Credentials.AthleteID, err
}

// Measured is the outcome of a read. Of a day's measurements the last stands.
// They are dated in the account's zone, or else in the one given as home.
type Measured struct {
	Values []domain.DailyValue
	// Mark is where the next [Client.Changed] starts.
	Mark int64
	// Whole says that Withings listed all that was asked for, so that absence means deletion.
	Whole bool
}

// Changed returns what was measured or edited since a mark, which is 0 at first. It shows no deletions.
func (c *Client) Changed(ctx context.Context, since int64, home *time.Location) (Measured, error) {
	measured, err := c.read(ctx, measuresForm("lastupdate", since), home)
	measured.Mark = cmp.Or(measured.Mark, since)
	return measured, err
}

// Standing returns all that the account now holds from a day on, and perhaps the day before.
func (c *Client) Standing(ctx context.Context, from domain.Date, home *time.Location) (Measured, error) {
	form := measuresForm("startdate", max(from.AddDays(-1).Time(time.UTC).Unix(), 0))
	form.Set("enddate", strconv.FormatInt(c.Now().AddDate(0, 0, 1).Unix(), 10))
	return c.read(ctx, form, home)
}

func (c *Client) read(ctx context.Context, form url.Values, home *time.Location) (measured Measured, err error) {
	var groups []group
	for offset := 0.0; ; {
		var p page
		if err := c.call(ctx, form, &p); err != nil {
			return measured, err
		}
		if offset == 0 {
			measured.Mark, home = int64(p.Updated.Or(0)), cmp.Or(domain.LoadZone(p.Zone), home)
		}
		groups = append(groups, p.Groups...)
		if more := string(p.More) == "1" || string(p.More) == "true"; !more || p.Offset.Or(0) <= offset {
			measured.Values, measured.Whole = dailyValues(groups, home), !more && p.Groups != nil
			return measured, nil
		}
		offset = p.Offset.Or(0)
		form.Set("offset", strconv.FormatFloat(offset, 'f', -1, 64))
	}
}

func dailyValues(groups []group, zone *time.Location) []domain.DailyValue {
	const perhapsSomebodyElse, percent = 1, 100
	// One weigh-in may span several groups of the same time.
	moments := map[int64]map[int]domain.Opt{}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.At, a.At) })
	for _, g := range groups {
		if moments[g.At] == nil {
			moments[g.At] = map[int]domain.Opt{}
		}
		for _, m := range g.Measures {
			if g.Attribution != perhapsSomebodyElse {
				moments[g.At][m.Type] = domain.Positive(m.Value * math.Pow10(m.Exponent))
			}
		}
	}
	var r domain.Readings
	for _, g := range groups {
		date, of := domain.DateOf(time.Unix(g.At, 0).In(zone)), moments[g.At]
		r.Add(date, domain.DailyWeight, of[weightKg])
		r.Add(date, domain.DailyBodyFat, of[fatPercent])
		r.Add(date, domain.DailyMuscleMass, of[muscleKg])
		r.Add(date, domain.DailyBoneMass, of[boneKg])
		r.Add(date, domain.DailyBodyWater, domain.Positive(percent*of[waterKg].Or(0)/of[weightKg].Or(math.Inf(1))))
		r.Add(date, domain.DailySystolic, of[systolic])
		r.Add(date, domain.DailyDiastolic, of[diastolic])
	}
	seen := map[domain.DailyValue]bool{}
	return slices.DeleteFunc(r.Values, func(v domain.DailyValue) bool {
		v.Value = 0
		earlier := seen[v]
		seen[v] = true
		return earlier
	})
}
