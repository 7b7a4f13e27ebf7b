package influx

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Mirror writes one athlete's data in garmin-grafana's schema. Its points carry the
// tags Device=Pacer and User_ID, and it changes or deletes no others. In a database
// that garmin-grafana has filled, it goes on from where that stopped.
type Mirror struct {
	client *Client
	person string
	home   *time.Location
	types  map[column]string
	// lastDay and lastActivity are garmin-grafana's latest, or zero.
	lastDay      domain.Date
	lastActivity time.Time
}

// PrepareMirror creates the database if there is none, and proves that it takes writes.
func (c *Client) PrepareMirror(ctx context.Context) error {
	_, err := c.query(ctx, `SELECT * FROM "DailyStats" LIMIT 1`)
	if errors.Is(err, errNoDatabase) {
		_, err = c.run(ctx, http.MethodPost, `CREATE DATABASE "`+quoteEscaper.Replace(c.Credentials.AthleteID)+`"`)
	}
	if err != nil {
		return err
	}
	return c.write(ctx, nil)
}

func (c *Client) write(ctx context.Context, text []byte) error {
	reply, err := c.call(ctx, http.MethodPost, "/write", url.Values{"precision": {"ms"}}, text)
	if err != nil {
		return err
	}
	var refusal struct {
		Error string `json:"error"`
	}
	if !reply.OK() && json.Unmarshal(reply.Body, &refusal) == nil && refusal.Error != "" {
		if strings.Contains(refusal.Error, "beyond retention policy") {
			return nil // older than the database is set to keep
		}
		return domain.Errorf(domain.Unavailable, "InfluxDB refused a write: %.200s", refusal.Error)
	}
	return c.HTTP.Check(reply)
}

// Mirror looks at what the database holds, and returns the writer for an athlete.
func (c *Client) Mirror(ctx context.Context, athlete string, home *time.Location) (*Mirror, error) {
	m := &Mirror{client: c, person: plain(athlete), home: home, types: map[column]string{}}
	fields, err := c.query(ctx, `SHOW FIELD KEYS`)
	if err != nil {
		return nil, err
	}
	for _, p := range fields {
		m.types[column{p.text("name"), p.text("fieldKey")}] = p.text("fieldType")
	}
	for _, name := range []string{dailyStats, activitySummary} {
		points, err := c.query(ctx, fmt.Sprintf(`SELECT * FROM %q WHERE %s ORDER BY time DESC LIMIT 1`, name, notMirrored))
		switch {
		case err != nil:
			return nil, err
		case len(points) > 0 && name == dailyStats:
			m.lastDay = domain.DateOf(points[0].time().Add(toNoon).In(home))
		case len(points) > 0:
			m.lastActivity = points[0].time()
		}
	}
	return m, nil
}

func (m *Mirror) lines() *lines {
	return &lines{types: m.types, tags: tag("Database_Name", m.client.Credentials.AthleteID) + tag(deviceTag, mirrorDevice) + tag(personTag, m.person)}
}

// flush sends the lines once there are enough for a request, or else when last is set.
func (m *Mirror) flush(ctx context.Context, l *lines, last bool) error {
	const requestBytes = 2 << 20
	if len(l.text) == 0 || (len(l.text) < requestBytes && !last) {
		return nil
	}
	defer func() { l.text = l.text[:0] }()
	return m.client.write(ctx, l.text)
}

// erase deletes those of the mirror's own points that meet a condition.
func (m *Mirror) erase(ctx context.Context, measurements []string, condition string) error {
	_, err := m.client.run(ctx, http.MethodPost, fmt.Sprintf(`DELETE FROM "%s" WHERE %q = '%s' AND %q = '%s' AND %s`,
		strings.Join(measurements, `", "`), deviceTag, mirrorDevice, personTag, m.person, condition))
	return err
}
