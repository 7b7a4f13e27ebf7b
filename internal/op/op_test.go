package op_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
)

type item struct {
	Name string `json:"name" required:"true" doc:"What it is called."`
}

type input struct {
	Date     domain.Date  `json:"date"`
	Sport    domain.Sport `json:"sport"`
	Limit    int          `json:"limit" min:"1" max:"50"`
	Distance op.Distance  `json:"distance"`
	Trust    *bool        `json:"trust"`
	Items    []item       `json:"items"`
}

type output struct {
	Date      domain.Date  `json:"date,omitzero"`
	Sport     domain.Sport `json:"sport,omitempty"`
	Limit     int          `json:"limit,omitempty"`
	DistanceM domain.Opt   `json:"distance_m,omitzero"`
	Trust     *bool        `json:"trust,omitempty"`
	Items     []item       `json:"items"`
}

func catalogue(log *bytes.Buffer) *op.Catalogue {
	failing := func(name string, effect op.Effect, fail func() error) op.Operation {
		return op.New(op.Info{Name: name, Effect: effect}, func(context.Context, op.Caller, struct{}) (struct{}, error) { return struct{}{}, fail() })
	}
	return &op.Catalogue{
		Log: slog.New(slog.NewTextHandler(log, nil)),
		Athlete: func(_ context.Context, id domain.AthleteID) (domain.Athlete, error) {
			return domain.Athlete{Profile: domain.Profile{Simulated: id == 2}}, nil
		},
		Operations: []op.Operation{
			op.New(op.Info{Name: "echo"}, func(_ context.Context, _ op.Caller, in input) (output, error) {
				return output{in.Date, in.Sport, in.Limit, in.Distance.Opt, in.Trust, in.Items}, nil
			}),
			failing("panics", op.Read, func() error { panic("index out of range") }),
			failing("leaks", op.Read, func() error { return errors.New("password=hunter2") }),
			failing("writes", op.Write, func() error { return nil }),
		},
	}
}

func TestArgumentsAreForgivenWhereUnambiguous(t *testing.T) {
	for arguments, want := range map[string]string{
		``:                                      `{"items":[]}`,
		`{"date":null,"sport":"","items":null}`: `{"items":[]}`,
		`{"limit":"42","sport":"Run","trust":"false"}`:     `{"sport":"run","limit":42,"trust":false,"items":[]}`,
		`{"date":"2026-03-10T00:00:00","distance":"1 mi"}`: `{"date":"2026-03-10","distance_m":1609.344,"items":[]}`,
		`{"items":{"name":"a<b"}}`:                         `{"items":[{"name":"a<b"}]}`,
		`{"items":"[{\"name\":\"a\"}]"}`:                   `{"items":[{"name":"a"}]}`,
	} {
		reply, err := catalogue(&bytes.Buffer{}).Call(t.Context(), op.Caller{}, "echo", json.RawMessage(arguments))
		if err != nil || string(reply.JSON) != want {
			t.Errorf("%s gave %s, %v; want %s", arguments, reply.JSON, err, want)
		}
	}
}

func TestBadArgumentsSayWhatIsValid(t *testing.T) {
	for arguments, want := range map[string]string{
		`{"day":"2026-03-10"}`:  `Unknown argument "day". Valid: date, sport, limit, distance, trust, items.`,
		`{"date":"10/03/2026"}`: `date: "10/03/2026" is not a date. Write it as YYYY-MM-DD`,
		`{"sport":"jogging"}`:   `Choose from: run, ride`,
		`{"limit":51}`:          `limit: 51 is out of range. Give 1 to 50.`,
		`{"limit":1.5}`:         `not a whole number`,
		`{"limit":"NaN"}`:       `not a number`,
		`{"distance":10}`:       `distance: "10" is not a distance. Write it with its unit`,
		`{"date":["2026"]}`:     `date: Expected one string`,
		`{"items":[{}]}`:        `items[0].name: This is required. What it is called.`,
		`[1]`:                   `Expected an object`,
		`{"date":`:              `not valid JSON`,
		`{"items":[{"name":"` + strings.Repeat("x", op.MaxRequestBytes) + `"}]}`: `limit of 1 MiB`,
		`{"items":[{"name":"` + strings.Repeat("x", op.MaxReplyBytes) + `"}]}`:   `over the limit of 30000`,
	} {
		_, err := catalogue(&bytes.Buffer{}).Call(t.Context(), op.Caller{}, "echo", json.RawMessage(arguments))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gave %v; want %s", arguments, err, want)
		}
	}
}

func TestFaultsAreLoggedAndNotShown(t *testing.T) {
	for name, detail := range map[string]string{"panics": "index out of range", "leaks": "hunter2"} {
		var log bytes.Buffer
		_, err := catalogue(&log).Call(t.Context(), op.Caller{}, name, nil)
		if domain.CodeOf(err) != domain.Internal || strings.Contains(err.Error(), detail) || !strings.Contains(log.String(), detail) {
			t.Errorf("%s gave %v and logged %q", name, err, log.String())
		}
	}
}

func TestReadOnlyCallerNeitherSeesNorRunsAWrite(t *testing.T) {
	c, caller := catalogue(&bytes.Buffer{}), op.Caller{ReadOnly: true}
	if _, err := c.Call(t.Context(), caller, "writes", nil); domain.CodeOf(err) != domain.Forbidden {
		t.Errorf("the write gave %v", err)
	}
	if got := len(c.Offered(caller)); got != 3 {
		t.Errorf("%d operations are offered, want the 3 reads", got)
	}
}

func TestDemoAthleteIsLabelledInEveryReply(t *testing.T) {
	for name, want := range map[string]string{"echo": `{"simulated":true,"items":[]}`, "writes": `{"simulated":true}`} {
		if reply, err := catalogue(&bytes.Buffer{}).Call(t.Context(), op.Caller{Athlete: 2}, name, nil); err != nil || string(reply.JSON) != want {
			t.Errorf("%s gave %s, %v", name, reply.JSON, err)
		}
	}
}
