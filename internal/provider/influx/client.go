// Package influx reads the InfluxDB 1.x database of garmin-grafana or Garvis
// Coach, and keeps a mirror in the same schema.
package influx

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
)

// Client reads one database. In the credentials, AthleteID is its name,
// ClientID the user and Key the password.
type Client struct {
	HTTP        *outbound.Client
	Credentials domain.Credentials
	// SkipMirror leaves out the points that a [Mirror] wrote.
	SkipMirror bool
}

// The tags that tell whose a point is.
const (
	deviceTag    = "Device"
	personTag    = "User_ID"
	mirrorDevice = "Pacer"
	notMirrored  = `"` + deviceTag + `" != '` + mirrorDevice + `'`
)

var errNoDatabase = errors.New("no such database")

// point is a row's tags and fields by name.
type point map[string]json.RawMessage

func (p point) number(name string) domain.Opt {
	value, err := strconv.ParseFloat(string(p[name]), 64)
	if err != nil {
		return domain.Opt{}
	}
	return domain.Some(value)
}

func (p point) positive(name string) domain.Opt { return domain.Positive(p.number(name).Or(0)) }

func (p point) text(name string) (text string) {
	_ = json.Unmarshal(p[name], &text) // anything else is no text
	return text
}

func (p point) time() time.Time { return time.UnixMilli(int64(p.number("time").Or(0))).UTC() }

// call sends one request about the database. InfluxDB takes only reads as GET.
func (c *Client) call(ctx context.Context, method, path string, query url.Values, body []byte) (outbound.Reply, error) {
	query.Set("db", c.Credentials.AthleteID)
	request := outbound.Request{
		Method: method, Header: http.Header{}, Body: body, MaxBytes: domain.MaxFileBytes,
		URL: strings.TrimRight(c.Credentials.Address, "/") + path + "?" + query.Encode(),
	}
	if c.Credentials.ClientID != "" {
		request.Header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(c.Credentials.ClientID+":"+c.Credentials.Key)))
	}
	reply, err := c.HTTP.Do(ctx, request)
	switch {
	case err != nil:
		return reply, err
	case reply.Status == http.StatusUnauthorized:
		return reply, domain.Errorf(domain.NeedsLogin, "InfluxDB refused the user or the password. Connect it again with the right ones (--user and --password-file).")
	case reply.Status == http.StatusForbidden:
		return reply, domain.Errorf(domain.NeedsLogin, "InfluxDB's user lacks a right on the database %q. Reading needs READ; a mirror needs ALL.", c.Credentials.AthleteID)
	}
	return reply, nil
}

func (c *Client) query(ctx context.Context, statement string) ([]point, error) {
	return c.run(ctx, http.MethodGet, statement)
}

// chunk is one piece of an answer. Partial says that another follows.
type chunk struct {
	Error   string `json:"error"`
	Partial bool   `json:"partial"`
	Series  []struct {
		Name    json.RawMessage     `json:"name"`
		Columns []string            `json:"columns"`
		Values  [][]json.RawMessage `json:"values"`
	} `json:"series"`
}

// run returns the rows of a statement. Each has its series' name under "name".
// It asks for chunks: a plain answer of over 10,000 rows is called partial, whether or not it was cut.
func (c *Client) run(ctx context.Context, method, statement string) (points []point, err error) {
	reply, err := c.call(ctx, method, "/query", url.Values{"epoch": {"ms"}, "chunked": {"true"}, "q": {statement}}, nil)
	if err == nil {
		err = c.HTTP.Check(reply)
	}
	if err != nil {
		return nil, err
	}
	for chunks, more := json.NewDecoder(bytes.NewReader(reply.Body)), true; more; {
		var answer struct {
			Results []chunk `json:"results"`
		}
		if chunks.Decode(&answer) != nil || len(answer.Results) != 1 {
			return nil, c.HTTP.Fail(outbound.Failure{Kind: outbound.Garbled})
		}
		if problem := answer.Results[0].Error; strings.HasPrefix(problem, "database not found") {
			return nil, domain.Errorf(domain.Invalid, "InfluxDB has %w as %q. Check its name (--database).", errNoDatabase, c.Credentials.AthleteID)
		} else if problem != "" {
			return nil, domain.Errorf(domain.Unavailable, "InfluxDB says: %.200s", problem)
		}
		points, more = answer.Results[0].appendTo(points), answer.Results[0].Partial || chunks.More()
	}
	return points, nil
}

func (c *chunk) appendTo(points []point) []point {
	for _, series := range c.Series {
		for _, values := range series.Values {
			p := point{"name": series.Name}
			for i := range min(len(values), len(series.Columns)) {
				p[series.Columns[i]] = values[i]
			}
			points = append(points, p)
		}
	}
	return points
}

// during returns a measurement's points from one instant up to, and without, another.
func (c *Client) during(ctx context.Context, measurement string, from, to time.Time) ([]point, error) {
	return c.query(ctx, fmt.Sprintf(`SELECT * FROM %q WHERE time >= %dms AND time < %dms%s`, measurement, from.UnixMilli(), to.UnixMilli(), c.skipping("AND")))
}

// skipping returns the condition of SkipMirror, after a keyword.
func (c *Client) skipping(keyword string) string {
	if !c.SkipMirror {
		return ""
	}
	return " " + keyword + " " + notMirrored
}

// First returns when the data begins. It refuses a database that is empty or is several people's.
func (c *Client) First(ctx context.Context) (first time.Time, err error) {
	people, err := c.query(ctx, fmt.Sprintf(`SHOW TAG VALUES FROM %q WITH KEY = %q%s`, dailyStats, personTag, c.skipping("WHERE")))
	if err != nil {
		return first, err
	}
	if len(people) > 1 {
		return first, domain.Errorf(domain.Invalid, "The database holds the data of %d people. Pacer reads only a database of one.", len(people))
	}
	if first, err = c.Next(ctx, domain.NewDate(2000, time.January, 1)); err == nil && first.IsZero() {
		err = domain.Errorf(domain.Invalid, "The database %q holds nothing from garmin-grafana. Check its name (--database).", c.Credentials.AthleteID)
	}
	return first, err
}

// Next returns the time of the earliest point since a day began in UTC, or zero.
func (c *Client) Next(ctx context.Context, since domain.Date) (next time.Time, err error) {
	for _, measurement := range names() {
		points, err := c.query(ctx, fmt.Sprintf(`SELECT * FROM %q WHERE time >= %dms LIMIT 1`, measurement, since.Time(time.UTC).UnixMilli()))
		if err != nil {
			return next, err
		}
		if len(points) > 0 && (next.IsZero() || points[0].time().Before(next)) {
			next = points[0].time()
		}
	}
	return next, nil
}

// names lists the measurements that hold an activity's start or something of a day.
func names() []string {
	list := []string{activitySummary, lactateThreshold}
	for _, m := range measurements() {
		list = append(list, m.name)
	}
	return list
}
