package domain

// ThresholdKind names a dated setting that zones, load and targets rest on.
type ThresholdKind string

// The kinds, with the unit of their value.
const (
	MaxHR          ThresholdKind = "max_hr"         // bpm
	RestingHR      ThresholdKind = "resting_hr"     // bpm
	ThresholdHR    ThresholdKind = "threshold_hr"   // bpm
	ThresholdSpeed ThresholdKind = "threshold_pace" // m/s, running
	VMA            ThresholdKind = "vma"            // m/s, running
	FTP            ThresholdKind = "ftp"            // W
	CSS            ThresholdKind = "css"            // m/s, swimming
)

// Values lists every kind.
func (ThresholdKind) Values() []string {
	return names(MaxHR, RestingHR, ThresholdHR, ThresholdSpeed, VMA, FTP, CSS)
}

// ThresholdOrigin says how a threshold is known.
type ThresholdOrigin string

// The origins.
const (
	FromTest     ThresholdOrigin = "test"
	FromRace     ThresholdOrigin = "race"
	Declared     ThresholdOrigin = "declared"
	FromDevice   ThresholdOrigin = "device"
	FromEstimate ThresholdOrigin = "estimated"
)

// tier ranks origins: the athlete's own word, then a device, then an estimate.
func (o ThresholdOrigin) tier() int {
	switch o {
	case FromEstimate:
		return 0
	case FromDevice:
		return 1
	default:
		return 2
	}
}

// Threshold is a value in force from a date until a later one replaces it.
type Threshold struct {
	Kind   ThresholdKind   `json:"kind"`
	Sport  Sport           `json:"sport,omitempty"` // empty: every sport
	From   Date            `json:"from,omitzero"`   // zero: the whole history
	Value  float64         `json:"value"`
	Origin ThresholdOrigin `json:"origin"`
	// Source is who gave it. It is empty for what Pacer worked out from the
	// history, which is replaced whenever the history changes.
	Source Source `json:"source,omitempty"`
	// Basis says what an estimate rests on.
	Basis Finding `json:"basis,omitzero"`
	// SetOn is the day on which the athlete gave it.
	SetOn Date `json:"set_on,omitzero"`
}

// Thresholds is an athlete's whole history of thresholds, in any order.
type Thresholds []Threshold

// On returns what is in force for a sport on a date. For each kind the highest
// tier of origin wins, then the sport's own value over the general one, then
// the latest.
func (all Thresholds) On(date Date, sport Sport) InForce {
	inForce := InForce{}
	for _, t := range all {
		if t.From > date || (t.Sport != "" && t.Sport != sport) {
			continue
		}
		if held, ok := inForce[t.Kind]; !ok || t.outranks(held) {
			inForce[t.Kind] = t
		}
	}
	return inForce
}

func (t Threshold) outranks(other Threshold) bool {
	switch {
	case t.Origin.tier() != other.Origin.tier():
		return t.Origin.tier() > other.Origin.tier()
	case t.Sport != other.Sport:
		return t.Sport != ""
	case t.From != other.From:
		return t.From > other.From
	default:
		return t.Source > other.Source
	}
}

// InForce holds the thresholds of one sport on one day.
type InForce map[ThresholdKind]Threshold

// Value returns the value of a kind, if one is in force.
func (f InForce) Value(kind ThresholdKind) Opt { return Positive(f[kind].Value) }

// Estimated reports whether the value of a kind is Pacer's estimate.
func (f InForce) Estimated(kind ThresholdKind) bool { return f[kind].Origin == FromEstimate }

// Shown returns a value as athletes know it: a speed as a pace.
func (k ThresholdKind) Shown(value float64) (Opt, Unit) {
	switch k {
	case ThresholdSpeed:
		return Positive(1000 / value), UnitPace
	case CSS:
		return Positive(100 / value), UnitSwimPace
	case VMA:
		return Positive(value), UnitSpeed
	case FTP:
		return Positive(value), UnitPower
	default:
		return Positive(value), UnitHeartRate
	}
}
