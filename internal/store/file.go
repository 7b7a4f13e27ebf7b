package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/pacer-coach/pacer/internal/domain"
)

// File is an original with its recordings, compressed and ready to store.
// Packing is the slow part of storing, so it happens outside the transaction.
type File struct {
	FileInfo
	content    []byte
	recordings []packedRecording
}

// FileInfo describes an original.
type FileInfo struct {
	Hash   string // SHA-256 of the plain bytes, in hex
	Name   string
	Format string
	// ReaderVersion is the version of the code that read the recordings.
	ReaderVersion int
	Size          int
}

type packedRecording struct {
	digest          domain.Digest
	samples         int
	detail, streams []byte
}

// PackFile compresses an original.
func PackFile(info FileInfo, content []byte) *File {
	info.Size = len(content)
	return &File{FileInfo: info, content: packOriginal(info.Format, content)}
}

// AddRecording compresses the file's next recording.
func (f *File) AddRecording(digest domain.Digest, recording *domain.Recording) error {
	detail, err := json.Marshal(recording.Detail)
	if err != nil {
		return err
	}
	f.recordings = append(f.recordings, packedRecording{
		digest: digest, samples: recording.Streams.Len(), detail: compress(detail), streams: packStreams(&recording.Streams),
	})
	return nil
}

// PutFile stores an original, or replaces what an older reader made of it.
func (t *Tx) PutFile(ctx context.Context, f *File) error {
	fresh, err := t.exec(ctx, `
		INSERT INTO files (athlete_id, hash, name, format, size, reader_version, content) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (athlete_id, hash) DO UPDATE SET reader_version = excluded.reader_version
		WHERE files.reader_version < excluded.reader_version`,
		f.Hash, toText(f.Name), f.Format, f.Size, f.ReaderVersion, f.content)
	if err != nil || !fresh {
		return err
	}
	for i, r := range f.recordings {
		if _, err := t.exec(ctx, `
			INSERT INTO recordings (athlete_id, file_hash, file_index, samples, body, detail, streams) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (athlete_id, file_hash, file_index) DO UPDATE
			SET samples = excluded.samples, body = excluded.body, detail = excluded.detail, streams = excluded.streams`,
			f.Hash, i, r.samples, toJSON(r.digest), r.detail, r.streams); err != nil {
			return err
		}
	}
	return nil
}

// DeleteFile removes an original that holds no recording, such as a course's.
func (t *Tx) DeleteFile(ctx context.Context, hash string) error {
	_, err := t.exec(ctx, `
		DELETE FROM files WHERE athlete_id = $1 AND hash = $2
		AND NOT EXISTS (SELECT 1 FROM recordings WHERE athlete_id = $1 AND file_hash = $2)`, hash)
	return err
}

// Original returns the plain bytes of a stored file.
func (s *Scope) Original(ctx context.Context, hash string) ([]byte, error) {
	packed, err := one(ctx, s, domain.Errorf(domain.NotFound, "There is no such file."), column[[]byte],
		`SELECT content FROM files WHERE athlete_id = $1 AND hash = $2`, hash)
	if err != nil {
		return nil, err
	}
	return unpackOriginal(packed)
}

// Digests returns the digest of each recording in a file, or none unless a
// reader of at least the given version has read it.
func (s *Scope) Digests(ctx context.Context, hash string, readerVersion int) ([]domain.Digest, error) {
	return list(ctx, s, jsonColumn[domain.Digest], `
		SELECT r.body FROM files f JOIN recordings r ON r.athlete_id = f.athlete_id AND r.file_hash = f.hash
		WHERE f.athlete_id = $1 AND f.hash = $2 AND f.reader_version >= $3 ORDER BY r.file_index`, hash, readerVersion)
}

// Recording returns an activity's laps and samples, its parts joined end to
// end. Both are empty for an activity that is only a summary.
func (s *Scope) Recording(ctx context.Context, activity *domain.Activity) (*domain.Recording, error) {
	joined := &domain.Recording{Summary: activity.Summary}
	for _, part := range activity.Parts {
		packed, err := one(ctx, s, fmt.Errorf("activity %s has lost its samples", activity.ID),
			func(r *packedRecording) []any { return []any{&r.detail, &r.streams} },
			`SELECT detail, streams FROM recordings WHERE athlete_id = $1 AND file_hash = $2 AND file_index = $3`, part.FileHash, part.Index)
		if err != nil {
			return nil, err
		}
		next, err := packed.unpack()
		if err != nil {
			return nil, fmt.Errorf("activity %s: %w", activity.ID, err)
		}
		joined.Extend(next, part.OffsetS)
	}
	return joined, nil
}

func (r packedRecording) unpack() (*domain.Recording, error) {
	var recording domain.Recording
	detail, err := decompress(r.detail)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(detail, &recording.Detail); err != nil {
		return nil, err
	}
	recording.Streams, err = unpackStreams(r.streams)
	return &recording, err
}

// Usage is how much room an athlete's files take.
type Usage struct {
	Files, OriginalBytes, Samples, StreamBytes int64
}

// Usage adds up the originals, at their plain size, and the packed samples.
func (s *Scope) Usage(ctx context.Context) (Usage, error) {
	return one(ctx, s, errNoAthlete, func(u *Usage) []any { return []any{&u.Files, &u.OriginalBytes, &u.Samples, &u.StreamBytes} }, `
		SELECT f.files, f.bytes, r.samples, r.bytes
		FROM (SELECT COUNT(*) AS files, COALESCE(SUM(size), 0) AS bytes FROM files WHERE athlete_id = $1) f,
		     (SELECT COALESCE(SUM(samples), 0) AS samples, COALESCE(SUM(LENGTH(streams)), 0) AS bytes FROM recordings WHERE athlete_id = $1) r`)
}

// FileName returns the name under which a file first arrived, or "" when there is no such file.
func (s *Scope) FileName(ctx context.Context, hash string) (string, error) {
	return one(ctx, s, nil, column[string], `SELECT name FROM files WHERE athlete_id = $1 AND hash = $2`, hash)
}
