package garminexport_test

import (
	"slices"
	"testing"

	"github.com/pacer-coach/pacer/internal/format/garminexport"
)

func TestADayWithAnUnreadableDateIsNamedAndTheOthersAreKept(t *testing.T) {
	got := garminexport.Decode("UDSFile_1.json", []byte(`[{"calendarDate":"14/03/26","totalSteps":5},{"calendarDate":"2026-03-15","totalSteps":9000},{"calendarDate":null},{}]`))
	if len(got.Values) != 1 || got.Values[0].Value != 9000 || !slices.Equal(got.Problems, []string{`Entry 1: "14/03/26" is not a date that Pacer can read.`}) {
		t.Errorf("%v, problems %q", got.Values, got.Problems)
	}
}
