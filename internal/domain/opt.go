package domain

import (
	"encoding/json"
	"math"
	"strconv"
)

// Opt is a number that may be unknown. The zero value is unknown, so a field
// tagged `json:",omitzero"` is left out rather than shown as 0.
type Opt struct {
	value float64
	known bool
}

// Some returns a known value. NaN and the infinities are unknown, so the
// result of a division by zero never reaches a reply.
func Some(value float64) Opt {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Opt{}
	}
	return Opt{value: value, known: true}
}

// Positive is [Some] for quantities where devices write 0 to mean "not measured".
func Positive(value float64) Opt {
	if value <= 0 {
		return Opt{}
	}
	return Some(value)
}

// Get returns the value and whether it is known.
func (o Opt) Get() (float64, bool) { return o.value, o.known }

// Known reports whether there is a value.
func (o Opt) Known() bool { return o.known }

// Or returns the value, or fallback when it is unknown.
func (o Opt) Or(fallback float64) float64 {
	if o.known {
		return o.value
	}
	return fallback
}

// Else returns o, or other when o is unknown.
func (o Opt) Else(other Opt) Opt {
	if o.known {
		return o
	}
	return other
}

// Times scales a known value.
func (o Opt) Times(factor float64) Opt {
	if !o.known {
		return o
	}
	return Some(o.value * factor)
}

// Round rounds a known value to a number of decimals.
func (o Opt) Round(decimals int) Opt {
	if !o.known {
		return o
	}
	return Some(Round(o.value, decimals))
}

// Round rounds to a number of decimals, and never gives -0.
func Round(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	if rounded := math.Round(value*scale) / scale; rounded != 0 {
		return rounded
	}
	return 0
}

// MarshalJSON writes the number, or null.
func (o Opt) MarshalJSON() ([]byte, error) {
	if !o.known {
		return []byte("null"), nil
	}
	return json.Marshal(o.value)
}

// UnmarshalJSON reads a number, or null.
func (o *Opt) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*o = Opt{}
		return nil
	}
	value, err := strconv.ParseFloat(string(data), 64) // far quicker than package json, and a history has many
	if err != nil {
		return json.Unmarshal(data, &value) // for its wording of the error
	}
	*o = Some(value)
	return nil
}
