package web

import (
	"net/http"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
)

// feed serves the planned workouts to a calendar app, and nothing else.
func (s *Site) feed(w http.ResponseWriter, r *http.Request) {
	content, err := s.readFeed(r)
	if domain.CodeOf(err) == domain.NeedsLogin {
		err = domain.Errorf(domain.NotFound, "There is no such calendar, or its link was revoked.")
	}
	if err != nil {
		wire.Error(w, s.Log, err)
		return
	}
	w.Header().Set("Content-Type", "text/calendar; charset=utf-8")
	_, _ = w.Write(content) // the client has gone
}

func (s *Site) readFeed(r *http.Request) ([]byte, error) {
	feed, err := s.Keys.Check(r.Context(), r.PathValue("secret"), domain.CalendarFeed)
	if err != nil {
		return nil, err
	}
	view, err := s.History.Open(r.Context(), op.Caller{Athlete: feed.Athlete, ReadOnly: true})
	if err != nil {
		return nil, err
	}
	return calendar.Feed(r.Context(), view)
}
