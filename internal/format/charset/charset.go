// Package charset turns text files, however they were saved, into UTF-8.
package charset

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\uFEFF"

// ToUTF8 returns text as UTF-8 without a byte-order mark. The bytes outrank
// the declared name, which may be empty, because editors save a file in a new
// encoding and leave its declaration alone. The last resort is Windows-1252.
func ToUTF8(data []byte, declared string) []byte {
	if source := encodingOf(data, declared); source != nil {
		if decoded, err := source.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return bytes.TrimLeft(data, byteOrderMark)
}

// encodingOf returns nil for text that is valid UTF-8 already.
func encodingOf(data []byte, declared string) encoding.Encoding {
	switch {
	case len(data) < 2 && utf8.Valid(data):
		return nil
	case len(data) < 2:
		return charmap.Windows1252
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return nil
	case bytes.HasPrefix(data, []byte(byteOrderMark)), mostlyUTF8(data):
		return unicode.UTF8
	}
	if named, err := htmlindex.Get(declared); err == nil && !strings.HasPrefix(strings.ToLower(declared), "utf") {
		return named
	}
	return charmap.Windows1252
}

// mostlyUTF8 reports whether text is UTF-8 with a stray or cut character.
func mostlyUTF8(data []byte) bool {
	const goodPerBad = 2
	good, bad := 0, 0
	for len(data) > 0 && utf8.FullRune(data) {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			good++
		} else if r == utf8.RuneError {
			bad++
		}
		data = data[size:]
	}
	return good >= bad*goodPerBad
}
