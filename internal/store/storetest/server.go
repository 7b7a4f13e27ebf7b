package storetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// OwnPostgres starts a server with PostgreSQL's default settings for one test.
// crash stops it without a checkpoint and starts it again.
func OwnPostgres(t testing.TB) (config store.Config, crash func()) {
	t.Helper()
	needPostgres(t)
	s := &server{}
	t.Cleanup(s.remove)
	if err := s.create(""); err != nil {
		t.Fatal(err)
	}
	return store.Config{Folder: t.TempDir(), PostgresURL: s.address("postgres")}, func() {
		if err := s.control("-m", "immediate", "restart"); err != nil {
			t.Error(err)
		}
	}
}

func needPostgres(t testing.TB) {
	t.Helper()
	if programFolder() == "" {
		testkit.Missing(t, "PostgreSQL's initdb is not installed")
	}
}

type server struct {
	folder string
	port   int
}

func (s *server) create(options string) (err error) {
	if s.folder, err = os.MkdirTemp("", "pacer-postgres"); err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		if err := exec.Command("chown", "postgres", s.folder).Run(); err != nil {
			return err
		}
	}
	if s.port, err = testkit.FreePort(); err != nil {
		return err
	}
	if err := runAsOwner("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync", "-D", filepath.Join(s.folder, "data")); err != nil {
		return err
	}
	return s.control("-o", fmt.Sprintf("-p %d -k %s -c listen_addresses=127.0.0.1 %s", s.port, s.folder, options), "start")
}

func (s *server) control(args ...string) error {
	return runAsOwner("pg_ctl", append([]string{"-w", "-D", filepath.Join(s.folder, "data"), "-l", filepath.Join(s.folder, "log")}, args...)...)
}

func (s *server) remove() {
	if s.folder != "" {
		_ = s.control("-m", "immediate", "stop")
		_ = os.RemoveAll(s.folder)
	}
}

func (s *server) address(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", s.port, database)
}

// runAsOwner runs a PostgreSQL program, which refuses to run as root.
func runAsOwner(program string, args ...string) error {
	line := append([]string{filepath.Join(programFolder(), program)}, args...)
	if os.Geteuid() == 0 {
		line = append([]string{"runuser", "-u", "postgres", "--"}, line...)
	}
	command := exec.Command(line[0], line[1:]...)
	command.Dir = os.TempDir()
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// programFolder looks where Debian keeps the server, then on PATH.
func programFolder() string {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path)
	}
	return ""
}
