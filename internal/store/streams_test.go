package store

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
)

// The bytes are worked out by hand from the format's description. Stored blobs
// must open for ever, so this test may never change.
func TestStreamsFormatVersion1(t *testing.T) {
	plain := []byte{
		1, 4, // version, samples
		0xe8, 0x07, 0, 4, 0, 2, 2, 6, // times: step 1000 ms; none missing, 4 present; +0 +1 +1 +3
		2, 0xa0, 0x1f, 0xc0, 0x3e, // one pause, from 2000 to 4000 ms
		5, 2, 0, 2, 0x8c, 0x01, 2, 1, 1, 3, // heart rate: step 2; +70 +1, one missing, -2
	}
	streams, err := unpackStreams(compress(plain))
	if err != nil || !slices.Equal(streams.TimeS, []float64{0, 1, 2, 5}) || !slices.Equal(streams.Pauses, []domain.Span{{FromS: 2, ToS: 4}}) ||
		!sameColumn(streams.Columns[domain.HeartRate], []float64{140, 142, math.NaN(), 138}, 0) {
		t.Fatalf("read as %+v, %v", streams, err)
	}
	if written, err := decompress(packStreams(&streams)); err != nil || !bytes.Equal(written, plain) {
		t.Errorf("written as %v, %v", written, err)
	}
	for cut := range len(plain) - 1 {
		if _, err := unpackStreams(compress(plain[:cut])); err == nil && cut != 15 { // 15 bytes end before the first channel
			t.Errorf("a blob cut to %d bytes was accepted", cut)
		}
	}
}

func TestStreamsSurviveToTheirResolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var streams domain.Streams
		present := random.Float64()
		for i := range random.IntN(50) {
			streams.Append(float64(i/2) * 1.5)
			for channel := range domain.ChannelCount {
				if random.Float64() < present {
					streams.Set(channel, random.NormFloat64()*100)
				}
			}
		}
		got, err := unpackStreams(packStreams(&streams))
		if err != nil || !slices.Equal(got.TimeS, streams.TimeS) || got.Pauses != nil {
			t.Fatalf("times %v came back as %v, %v", streams.TimeS, got.TimeS, err)
		}
		for channel, want := range streams.Columns {
			if perUnit[channel] == 0 || !sameColumn(got.Columns[channel], want, 0.501/perUnit[channel]) {
				t.Fatalf("channel %d: %v came back as %v", channel, want, got.Columns[channel])
			}
		}
	}
}

func sameColumn(a, b []float64, tolerance float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= tolerance || (math.IsNaN(x) && math.IsNaN(y)) })
}

func FuzzUnpackStreams(f *testing.F) {
	var s domain.Streams
	for i := range 5 {
		s.Append(float64(i))
		s.Set(domain.HeartRate, 140+float64(i))
	}
	plain, _ := decompress(packStreams(&s))
	f.Add(plain)
	f.Fuzz(func(t *testing.T, plain []byte) {
		s, err := unpackStreams(compress(plain))
		for channel, column := range s.Columns {
			if err == nil && column != nil && len(column) != s.Len() {
				t.Fatalf("channel %d has %d of %d samples", channel, len(column), s.Len())
			}
		}
	})
}
