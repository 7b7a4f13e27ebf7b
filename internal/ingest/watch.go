package ingest

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/pacer-coach/pacer/internal/store"
)

const (
	// restTime is how long a file must lie unchanged, so that it is not read half written.
	restTime   = 10 * time.Second
	watchBatch = 100
)

// Folder imports what appears in a folder, and never changes a file there. It
// remembers only while the process lives: reading a file again changes nothing.
type Folder struct {
	Path string

	mu   sync.Mutex
	read map[string]fileState
}

type fileState struct{ size, modified int64 }

// fresh returns the next files that are new or changed, and at rest. A folder
// that is not there, such as an unplugged watch's, has none.
func (f *Folder) fresh() (paths []string, states []fileState) {
	for _, file := range listFiles([]string{f.Path}, nil) {
		info, err := os.Stat(file.name)
		if err != nil || file.err != nil {
			continue
		}
		state := fileState{info.Size(), info.ModTime().UnixNano()}
		// A watch's clock may run ahead of this computer's.
		if f.read[file.name] != state && time.Since(info.ModTime()).Abs() > restTime && len(paths) < watchBatch {
			paths, states = append(paths, file.name), append(states, state)
		}
	}
	return paths, states
}

// Due reports whether there is a file to import.
func (f *Folder) Due() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	paths, _ := f.fresh()
	return len(paths) > 0
}

// Import imports the next files. One that fails is tried again once it changes.
func (f *Folder) Import(ctx context.Context, scope *store.Scope) (Report, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	paths, states := f.fresh()
	report, err := Import(ctx, scope, paths, Options{})
	if err != nil {
		return report, err
	}
	if f.read == nil {
		f.read = map[string]fileState{}
	}
	for i, path := range paths {
		f.read[path] = states[i]
	}
	return report, nil
}
