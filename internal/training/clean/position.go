package clean

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	// slackM is the error of a fix, allowed on top of the top speed.
	slackM = 30
	// catchUpM is how far a lagging receiver may leap to where the athlete is.
	catchUpM = 100
	// strayS is how long a receiver may stay off the track and still come back.
	strayS = 30
)

// topSpeed returns a speed in m/s that the sport cannot reach.
func topSpeed(sport domain.Sport) float64 {
	switch {
	case sport.OnFoot():
		return 12.5
	case sport == domain.Swim:
		return 6
	default:
		return 45
	}
}

// ruler measures the short legs of a track on a flat map, which is within a
// millimetre of the great circle there and ten times as quick.
type ruler struct {
	lat, lon     []float64
	atLat, scale float64
}

func (r *ruler) metres(from, to int) float64 {
	const radians, flatDegrees = math.Pi / 180, 0.005
	north, east := r.lat[to]-r.lat[from], r.lon[to]-r.lon[from]
	if math.Abs(north) > flatDegrees || math.Abs(east) > flatDegrees {
		return domain.Position{Lat: r.lat[from], Lon: r.lon[from]}.MetresTo(domain.Position{Lat: r.lat[to], Lon: r.lon[to]})
	}
	if r.scale == 0 || math.Abs(r.lat[to]-r.atLat) > flatDegrees {
		r.atLat, r.scale = r.lat[to], math.Cos(r.lat[to]*radians)
	}
	east *= r.scale
	return domain.EarthRadiusM * radians * math.Sqrt(north*north+east*east)
}

// fixed reports whether a sample has a position.
func (r *ruler) fixed(i int) bool { return domain.Position{Lat: r.lat[i], Lon: r.lon[i]}.IsFix() }

// cleanPositions sets Lat and Lon without stray fixes. It returns the distance
// along them, NaN where there is no fix, and the number of jumps.
func (t *Track) cleanPositions(s *domain.Streams) (along []float64, jumps int) {
	if !s.Has(domain.Latitude) || !s.Has(domain.Longitude) {
		return nil, 0
	}
	r := ruler{lat: s.Columns[domain.Latitude], lon: s.Columns[domain.Longitude]}
	along = make([]float64, t.Len())
	top, pauses := topSpeed(t.Sport), s.Pauses
	last, resume, total := -1, 0, 0.0
	for i := range along {
		if along[i] = math.NaN(); i < resume || !r.fixed(i) {
			continue
		}
		if last >= 0 {
			for len(pauses) > 0 && pauses[0].ToS <= t.TimeS[last] {
				pauses = pauses[1:]
			}
			seconds := t.TimeS[i] - t.TimeS[last]
			switch leg := r.metres(last, i); {
			case overlap(pauses, t.TimeS[last], t.TimeS[i]) > seconds/2:
				// Ground covered with the timer stopped does not count.
			case leg <= top*seconds+slackM:
				total += leg
			default:
				if resume = t.wayBack(&r, last, i); resume > i {
					jumps++
					continue
				}
				// With no way back the track goes on from here, without a long leap.
				if leg <= catchUpM {
					total += leg
				} else {
					jumps++
				}
			}
		}
		along[i], last = total, i
	}
	if last < 0 {
		return nil, 0
	}
	t.Lat, t.Lon = blankedLike(r.lat, along), blankedLike(r.lon, along)
	return along, jumps
}

// wayBack returns the first sample after a stray fix that is near the last good
// one again, or 0.
func (t *Track) wayBack(r *ruler, good, stray int) int {
	top, strayM := topSpeed(t.Sport), r.metres(good, stray)
	for i := stray + 1; i < min(t.Len(), stray+lookAhead) && (i == stray+1 || t.TimeS[i]-t.TimeS[stray] <= strayS); i++ {
		if r.fixed(i) && r.metres(good, i) <= min(strayM/2, top*(t.TimeS[i]-t.TimeS[good])+slackM) {
			return i
		}
	}
	return 0
}

// blankedLike returns the column with NaN wherever the mask has it, and copies
// the column only if that changes it.
func blankedLike(column, mask []float64) []float64 {
	copied := false
	for i, value := range mask {
		if math.IsNaN(value) && !math.IsNaN(column[i]) {
			if !copied {
				column, copied = slices.Clone(column), true
			}
			column[i] = math.NaN()
		}
	}
	return column
}
