package app_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/muktihari/fit/kit/hash/crc16"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

// The system ends a process that passes either cap. Time is that of the processor, so a busy machine does not count.
const underCaps = `ulimit -d $(( $1 * 1024 )) -t $2; shift 2; GOMAXPROCS=2 exec "$PACER" "$@"`

type limitCase struct {
	name, words  string
	mib, seconds int
	args         func() []string
	stdin        string
}

func TestPastEachLimitPacerRefusesWithinCapsAndChangesNothing(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Record(tenK)
	before := storetest.Dump(t, p.Config(), 1)
	file := func(name string, content func() []byte) func() []string {
		return func() []string { return []string{"import", p.File(name, content())} }
	}
	call := func(name, words, tool, arguments string) limitCase {
		return limitCase{name: name, words: words, mib: 384, seconds: 10, args: func() []string { return []string{"call", tool, "-"} }, stdin: arguments}
	}
	workout := func(text string) string {
		return fmt.Sprintf(`{"workouts":[{"date":"2026-06-20","workout":%q}]}`, text)
	}
	const endless = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) `
	for _, c := range []limitCase{
		{name: "file size", words: "256 MiB", mib: 256, seconds: 5, args: func() []string {
			path := p.File("large.fit", tenK.FIT(t))
			must(t, os.Truncate(path, domain.MaxFileBytes+1))
			return []string{"import", path}
		}},
		{name: "size after decompression", words: "256 MiB", mib: 512, seconds: 10, args: file("large.gpx.gz", func() []byte {
			return gzipOf(t, `<gpx version="1.1"><trk><trkseg>`, strings.Repeat("<!-- filling -->", 1<<16), 257)
		})},
		{name: "samples", words: "2000000 samples", mib: 512, seconds: 20, args: file("long.fit", func() []byte { return fitOfSamples(domain.MaxSamples + 1) })},
		{name: "archive depth", words: "3 levels", mib: 256, seconds: 5, args: file("deep.zip", func() []byte {
			return nestedZips(t, tenK.FIT(t), 4)
		})},
		{name: "archive entries", words: "1 million entries", mib: 512, seconds: 20, args: file("many.zip", func() []byte { return zipIndexOf(t, 1_000_001) })},
		{name: "archive entries, far past", words: "1 million entries", mib: 512, seconds: 20, args: file("more.zip", func() []byte { return zipIndexOf(t, 3_000_000) })},
		call("workout text", "8 KiB", "save_workouts", workout(strings.Repeat("1km easy, ", 90_000))),
		call("repeat depth", "2 deep", "save_workouts", workout(strings.Repeat("2x(", 2000)+"1min easy"+strings.Repeat(")", 2000))),
		call("steps", "1,000 steps", "save_workouts", workout("99x(99x(5s hard, 5s jog))")),
		call("workout time", "24 h", "save_workouts", workout("25h easy")),
		call("note", "20,000 characters", "save_note", fmt.Sprintf(`{"text":%q}`, strings.Repeat("é", 20_001))),
		call("request", "1 MiB", "save_note", fmt.Sprintf(`{"text":%q}`, strings.Repeat("a", 20<<20))),
		call("query time", "2 s", "query_data", `{"sql":"`+endless+`SELECT COUNT(*) FROM n"}`),
		call("query memory", "64 MiB", "query_data", `{"sql":"`+endless+`SELECT zeroblob(90000) || i FROM n ORDER BY 1"}`),
	} {
		p.Stdin = c.stdin
		output, code := inShell(p, nil, underCaps, append([]string{strconv.Itoa(c.mib), strconv.Itoa(c.seconds)}, c.args()...)...)
		if code != 1 || !strings.Contains(output, c.words) {
			t.Errorf("%s: exit %d, want 1 and %q in %.400s", c.name, code, c.words, output)
		}
	}
	storetest.SameRows(t, storetest.Dump(t, p.Config(), 1), before)

	for _, query := range []string{"SELECT i FROM n", "SELECT hex(zeroblob(400)) FROM n"} {
		output, code := inShell(p, nil, underCaps, "384", "10", "call", "query_data", `{"sql":"`+endless+query+`"}`)
		if rows := len(apptest.Parse(t, output).List("rows")); code != 0 || rows == 0 || rows > 500 || len(output) > 30_000 {
			t.Errorf("%s: exit %d, %d rows in %d bytes", query, code, rows, len(output))
		}
	}
}

func TestAtEachLimitPacerWorksWithinCaps(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	for _, c := range []struct {
		mib, seconds string
		args         []string
	}{
		{"256", "10", []string{"import", p.File("deep.zip", nestedZips(t, tenK.FIT(t), 3))}},
		{"256", "10", []string{"call", "save_note", fmt.Sprintf(`{"text":%q}`, strings.Repeat("pain no é ", 2000))}},
		{"256", "10", []string{"call", "preview_workout", `{"workout":"25x(20x(30s hard, 30s jog))"}`}},
		{"256", "10", []string{"call", "preview_workout", `{"workout":"24h easy"}`}},
		{"1024", "60", []string{"import", p.File("long.fit", fitOfSamples(domain.MaxSamples))}},
		{"1024", "60", []string{"call", "get_activity", `{"date":"2021-09-08","include":["series","zones"]}`}},
	} {
		if output, code := inShell(p, nil, underCaps, append([]string{c.mib, c.seconds}, c.args...)...); code != 0 {
			t.Errorf("%.100v: exit %d, %.400s", c.args, code, output)
		}
	}
}

// fitOfSamples writes records of time, heart rate and distance a second apart from 2021-09-08, by hand from the FIT protocol.
func fitOfSamples(count int) []byte {
	data := []byte{
		0x40, 0, 0, 0, 0, 1, 0, 1, 0x00, 0x00, 4, // file_id: an activity
		0x41, 0, 0, 20, 0, 3, 253, 4, 0x86, 3, 1, 0x02, 5, 4, 0x86,
	}
	for i := range uint32(count) {
		data = append(binary.LittleEndian.AppendUint32(append(data, 0x01), 1_000_000_000+i), byte(120+i%40))
		data = binary.LittleEndian.AppendUint32(data, i*50)
	}
	file := append(append(binary.LittleEndian.AppendUint32([]byte{12, 0x20, 0, 0}, uint32(len(data))), ".FIT"...), data...)
	sum := crc16.New()
	_, _ = sum.Write(file)
	return binary.LittleEndian.AppendUint16(file, sum.Sum16())
}

// gzipOf joins members, so that the filling is compressed only once.
func gzipOf(t *testing.T, head, filling string, times int) []byte {
	pack := func(text string) []byte {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, _ = writer.Write([]byte(text)) // Close reports it
		must(t, writer.Close())
		return packed.Bytes()
	}
	return append(pack(head), bytes.Repeat(pack(filling), times)...)
}

func nestedZips(t *testing.T, content []byte, depth int) []byte {
	for range depth {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		member, err := archive.Create("inner")
		must(t, err)
		_, _ = member.Write(content) // Close reports it
		must(t, archive.Close())
		content = packed.Bytes()
	}
	return content
}

// zipIndexOf lists one member many times. The count at a zip's end has 16 bits, and wraps.
func zipIndexOf(t *testing.T, count int) []byte {
	const endSize = 22
	one := nestedZips(t, nil, 1)
	indexAt, end := bytes.Index(one, []byte("PK\x01\x02")), one[len(one)-endSize:]
	index := bytes.Repeat(one[indexAt:len(one)-endSize], count)
	binary.LittleEndian.PutUint16(end[8:], uint16(count))
	binary.LittleEndian.PutUint16(end[10:], uint16(count))
	binary.LittleEndian.PutUint32(end[12:], uint32(len(index)))
	return slices.Concat(one[:indexAt], index, end)
}
