package web

import (
	"github.com/pacer-coach/pacer/internal/domain"
)

// vocabularies are the choices that forms offer, by the prefix of their messages.
var vocabularies = map[string][]string{
	"sport":   domain.Run.Values(),
	"weekday": domain.Weekday("").Values(),
}
