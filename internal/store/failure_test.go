package store

import (
	"fmt"
	"io"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/pacer-coach/pacer/internal/domain"
)

func TestAnOutageOfPostgresIsNoFaultOfPacers(t *testing.T) {
	for cause, want := range map[error]domain.Code{
		pgconn.ErrConnClosed: domain.Unavailable, io.ErrUnexpectedEOF: domain.Unavailable,
		&pgconn.PgError{Code: "57P03"}: domain.Unavailable, &pgconn.PgError{Code: "53100"}: domain.Unavailable,
		&pgconn.PgError{Code: "42601"}: domain.Internal, // a syntax error
	} {
		if got := domain.CodeOf(explainPostgres(fmt.Errorf("begin: %w", cause))); got != want {
			t.Errorf("%v gives %s, want %s", cause, got, want)
		}
	}
}
