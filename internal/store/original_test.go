package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/pacer-coach/pacer/internal/testkit"
)

// twoRecords defines a message of a two-byte field and a one-byte developer field, then has it twice, the second time under a compressed header.
var twoRecords = []byte{2, 0, 0x61, 0, 0, 20, 0, 1, 7, 2, 0x84, 1, 0, 1, 0, 0x01, 10, 200, 5, 0xa3, 11, 100, 5}

func TestAFITOriginalIsStoredAsDifferences(t *testing.T) {
	stored, err := decompress(packOriginal("fit", twoRecords)[1:])
	if want := append(bytes.Clone(twoRecords[:20]), 1, 156, 0); err != nil || !bytes.Equal(stored, want) {
		t.Errorf("got %v, %v; want %v", stored, err, want)
	}
}

func comesBack(t *testing.T, content []byte) {
	t.Helper()
	for _, format := range []string{"fit", "gpx"} {
		if back, err := unpackOriginal(packOriginal(format, content)); err != nil || !bytes.Equal(back, content) {
			t.Fatalf("%d bytes as %s came back as %d others, %v", len(content), format, len(back), err)
		}
	}
}

func TestEveryRealOriginalComesBackByteForByte(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "activities"), "*.fit"))
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		comesBack(t, content)
	}
}

func FuzzOriginal(f *testing.F) {
	for cut := range len(twoRecords) + 1 {
		f.Add(twoRecords[:cut])
	}
	f.Fuzz(comesBack)
}
