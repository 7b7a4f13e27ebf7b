package ingest

import (
	"archive/zip"
	"bytes"
	"testing"

	"github.com/klauspost/compress/gzip"

	"github.com/pacer-coach/pacer/internal/domain"
)

// FuzzUnpack covers archives within archives, and the salvage of cut ones.
func FuzzUnpack(f *testing.F) {
	content := []byte("date,steps\n2026-06-01,9000\n")
	for _, method := range []uint16{zip.Store, zip.Deflate, zip.Store} {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		member, _ := archive.CreateHeader(&zip.FileHeader{Name: "a/inner", Method: method}) // into memory
		_, _ = member.Write(content)
		_ = archive.Close()
		content = packed.Bytes()
		f.Add(content)
		f.Add(content[:len(content)*2/3])
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(content)
	_ = writer.Close()
	f.Add(packed.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		for e := range unpackBytes("file", data) {
			if _, harmless := e.err.(skipped); e.err == nil && e.format == nil || domain.CodeOf(e.err) == domain.Internal && !harmless { //nolint:errorlint // it is never wrapped
				t.Fatalf("%s has the format %v and the error %v", e.name, e.format, e.err)
			}
		}
	})
}
