package apptest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/muktihari/fit/decoder"
	"github.com/muktihari/fit/kit/hash/crc16"
	"github.com/muktihari/fit/profile"
	"github.com/muktihari/fit/profile/factory"
	"github.com/muktihari/fit/profile/typedef"
	"github.com/muktihari/fit/proto"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/fit"
)

// FilesAYear is how many files each year of [WriteYears] has.
const FilesAYear = 300

// WriteYears writes a folder of FIT files for each year before [Now], the latest
// first. Every year has the same real files, moved by whole days and otherwise
// byte for byte as recorded. Files that cannot be dated are left out.
func WriteYears(t testing.TB, originals []string, years int) (folders []string) {
	t.Helper()
	type original struct {
		content []byte
		date    domain.Date
	}
	var usable []original
	for _, path := range originals {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		date, dated := dateOfFIT(content)
		if moved, _ := dateOfFIT(shiftFIT(content, 1)); dated && moved == date.AddDays(1) {
			usable = append(usable, original{content, date})
		}
	}
	now, _ := time.Parse(time.RFC3339, Now) // a constant
	for year := range years {
		folders = append(folders, t.TempDir())
		for i := range FilesAYear {
			from, date := usable[i%len(usable)], domain.DateOf(now).AddDays(-1-365*year-i*365/FilesAYear)
			if err := os.WriteFile(filepath.Join(folders[year], fmt.Sprint(date, ".fit")), shiftFIT(from.content, date.DaysSince(from.date)), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return folders
}

func dateOfFIT(content []byte) (domain.Date, bool) {
	contents, err := fit.Decode(content)
	if err != nil || len(contents.Recordings) == 0 {
		return 0, false
	}
	return domain.DateOf(contents.Recordings[0].Summary.Start.UTC()), true
}

// shiftFIT moves every date in a file, and returns nil for a damaged one. A day is a
// multiple of 32 s, so compressed timestamps follow by themselves.
func shiftFIT(content []byte, days int) (moved []byte) {
	type layout struct {
		dates []int // offsets in a message
		order binary.ByteOrder
	}
	var layouts [16]layout
	var begin int
	_, err := decoder.NewRaw().Decode(bytes.NewReader(content), func(flag decoder.RawFlag, part []byte) error {
		part = slices.Clone(part)
		switch local := &layouts[proto.LocalMesgNum(part[0])&0x0f]; flag {
		case decoder.RawFlagFileHeader:
			begin = len(moved)
		case decoder.RawFlagMesgDef:
			local.order = []binary.ByteOrder{binary.LittleEndian, binary.BigEndian}[part[2]&1]
			local.dates = dateOffsets(part, local.order)
		case decoder.RawFlagMesgData:
			// Smaller values count from the device's start, and all ones is no value.
			const firstDate, invalid = 0x10000000, 0xffffffff
			for _, at := range local.dates {
				if value := local.order.Uint32(part[at:]); value >= firstDate && value != invalid {
					local.order.PutUint32(part[at:], value+uint32(days*86400))
				}
			}
		case decoder.RawFlagCRC:
			sum := crc16.New()
			_, _ = sum.Write(moved[begin:])
			binary.LittleEndian.PutUint16(part, sum.Sum16())
		}
		moved = append(moved, part...)
		return nil
	})
	if err != nil {
		return nil
	}
	return moved
}

func dateOffsets(definition []byte, order binary.ByteOrder) (offsets []int) {
	at := 1
	for field := range slices.Chunk(definition[6:6+3*int(definition[5])], 3) {
		kind := factory.CreateField(typedef.MesgNum(order.Uint16(definition[3:])), field[0]).Type
		if field[1] == 4 && (field[0] == proto.FieldNumTimestamp || kind == profile.DateTime || kind == profile.LocalDateTime) {
			offsets = append(offsets, at)
		}
		at += int(field[1])
	}
	return offsets
}
