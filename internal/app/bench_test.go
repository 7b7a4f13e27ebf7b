package app_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/muktihari/fit/decoder"
	"github.com/muktihari/fit/proto"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// BenchmarkTenYears prints the table of docs/performance.md, which gives the method. It needs Linux.
func BenchmarkTenYears(b *testing.B) {
	all, err := filepath.Glob(filepath.Join(testkit.Shared(b, "activities"), "*.fit"))
	must(b, err)
	_, clean := decodeWithSDK(b, all)
	years := apptest.WriteYears(b, clean, 10)
	year, decade := apptest.New(b), apptest.New(b)
	load, _ := os.ReadFile("/proc/loadavg")
	fmt.Printf("\nLoad at the start: %.14s\n\n| Work | Pacer | Beside | Ratio | Target |\n|---|---|---|---|---|\n", load)
	benchImport(b, year, decade, years)
	year.Import(year.File("wellness.csv", wellnessOf(1)))
	decade.Import(decade.File("wellness.csv", wellnessOf(10)))
	for _, p := range []*apptest.Pacer{year, decade} {
		p.Call("update_athlete", `{"gear":[{"name":"Shoes","default":true,"since":"2016-01-01"}],"goals":[{"name":"Autumn","date":"2026-10-04","distance":"half-marathon"}]}`)
		p.Call("save_workouts", block(12))
	}
	benchStart(b, decade)
	benchReads(b, year, decade)
	b.ReportMetric(0, "ns/op")
}

func printRatio(work, unit string, pacer, beside float64, atMost float64) {
	verdict := map[bool]string{false: ", missed"}[pacer/beside <= atMost]
	fmt.Printf("| %s | %.1f %s | %.1f %s | %.2f | at most %.3g%s |\n", work, pacer, unit, beside, unit, pacer/beside, atMost, verdict)
}

func printSpeedUp(work, unit string, pacer, beside float64, atLeast float64) {
	verdict := map[bool]string{false: ", missed"}[beside/pacer >= atLeast]
	fmt.Printf("| %s | %.1f %s | %.1f %s | %.1f times as fast | at least %.3g%s |\n", work, pacer, unit, beside, unit, beside/pacer, atLeast, verdict)
}

func benchImport(b *testing.B, year, decade *apptest.Pacer, years []string) {
	var files []string
	for _, folder := range years {
		found, err := filepath.Glob(filepath.Join(folder, "*.fit"))
		must(b, err)
		files = append(files, found...)
	}
	one, ten := measure(b, year.Command("import", years[0])), measure(b, decade.Command(append([]string{"import"}, years...)...))
	// The years differ only in their dates, so the SDK is spared nine of them.
	sdkS, clean := decodeWithSDK(b, files[:apptest.FilesAYear])
	if len(clean) != apptest.FilesAYear {
		b.Fatalf("the SDK reads only %d of the moved files", len(clean))
	}
	libraryS, fileBytes := decodeIntoNothing(b, files)
	database, err := os.Stat(filepath.Join(decade.Env["PACER_DATA"], store.FileName))
	must(b, err)

	const mib = 1 << 20
	work := fmt.Sprintf("Import of %d files, %s activities", len(files), decade.Call("list_activities", `{}`).Text("total"))
	printSpeedUp(work+", beside Garmin's SDK", "s", ten.wallS, sdkS*float64(len(years)), 5)
	printRatio("Its CPU time, beside the FIT library", "s", ten.cpuS, libraryS, 2.5)
	printRatio("Its peak memory, beside one year", "MiB", ten.peakMiB, one.peakMiB, 1.5)
	printRatio("Its peak memory, beside the cap", "MiB", ten.peakMiB, 300, 1)
	printRatio("The database, beside the FIT files", "MiB", float64(database.Size())/mib, float64(fileBytes)/mib, 0.75)
}

func decodeWithSDK(b *testing.B, files []string) (seconds float64, clean []string) {
	b.Helper()
	output, err := testkit.Node(b, "time-fit-decoding.mjs", files...).Output()
	must(b, err)
	var result struct {
		Seconds float64
		Clean   []string
	}
	must(b, json.Unmarshal(output, &result))
	return result.Seconds, result.Clean
}

type emptyListener struct{}

func (emptyListener) OnMesg(proto.Message) {}

// decodeIntoNothing returns this process's CPU time for it, its collector's included.
func decodeIntoNothing(b *testing.B, files []string) (cpuS float64, size int) {
	began := ownCPUSeconds(b)
	for _, path := range files {
		content, err := os.ReadFile(path)
		must(b, err)
		size += len(content)
		for d := decoder.New(bytes.NewReader(content), decoder.WithMesgListener(emptyListener{}), decoder.WithBroadcastOnly(), decoder.WithIgnoreChecksum()); d.Next(); {
			if _, err := d.Decode(); err != nil {
				break
			}
		}
	}
	return ownCPUSeconds(b) - began, size
}

// ownCPUSeconds adds utime and stime of proc(5), which count hundredths of a second.
func ownCPUSeconds(b *testing.B) float64 {
	stat, err := os.ReadFile("/proc/self/stat")
	must(b, err)
	var user, system float64
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))[11:13], " "), &user, &system)
	must(b, err)
	return (user + system) / 100
}

func wellnessOf(years int) []byte {
	table := []byte("date,sleep_s,sleep_score,hrv_ms,resting_hr,steps,stress,weight_kg\n")
	for ago := range 365 * years {
		table = fmt.Appendf(table, "%s,%d,%d,%d,%d,%d,%d,%d\n", syncDay.AddDays(-ago), 25000+ago%7*600, 70+ago%19, 55+ago%13, 46+ago%5, 8000+ago%11*500, 20+ago%17, 69+ago%3)
	}
	return table
}

func benchStart(b *testing.B, p *apptest.Pacer) {
	var pacerMS, pacerMiB, minimalMS, minimalMiB []float64
	for range 15 {
		ms, mib := timeInitialize(b, p.Command("mcp"))
		pacerMS, pacerMiB = append(pacerMS, ms), append(pacerMiB, mib)
		ms, mib = timeInitialize(b, testkit.Node(b, "minimal-server.mjs"))
		minimalMS, minimalMiB = append(minimalMS, ms), append(minimalMiB, mib)
	}
	printSpeedUp("`pacer mcp` to its `initialize` reply, beside a minimal TypeScript server", "ms", median(pacerMS), median(minimalMS), 6)
	printRatio("Its memory", "MiB", median(pacerMiB), median(minimalMiB), 0.6)
}

func timeInitialize(b *testing.B, server *exec.Cmd) (ms, peak float64) {
	in, err := server.StdinPipe()
	must(b, err)
	out, err := server.StdoutPipe()
	must(b, err)
	began := time.Now()
	must(b, server.Start())
	_, err = io.WriteString(in, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`+"\n")
	must(b, err)
	if reply, err := bufio.NewReader(out).ReadString('\n'); !strings.Contains(reply, "serverInfo") {
		b.Fatalf("initialize gave %q, %v", reply, err)
	}
	ms, peak = time.Since(began).Seconds()*1000, peakMiB(server.Process)
	must(b, in.Close())
	must(b, server.Wait())
	return ms, peak
}

// reader is one installation's server, as a script and as a browser.
type reader struct {
	api, browser *apptest.Client
	activity     string
}

func benchReads(b *testing.B, year, decade *apptest.Pacer) {
	var readers [2]reader
	for i, p := range []*apptest.Pacer{year, decade} {
		server := p.With("PACER_RATE_LIMIT", "0").Serve()
		readers[i] = reader{server.Client(p.Token()), server.Browser("me"), p.Call("get_activity", `{}`).Text("id")}
	}
	for _, operation := range app.Operations() {
		if operation.Effect.Writes() || operation.PersonOnly {
			continue
		}
		// The defaults; or, where something must be given, the simplest call that works.
		for _, arguments := range slices.Concat([]string{`{}`}, validArguments[operation.Name], []string{`{"vma_kmh":16}`}) {
			if compareReads(b, "`"+operation.Name+"`", readers, func(r reader) apptest.Response {
				return r.api.Post("/api/v1/"+operation.Name, strings.ReplaceAll(arguments, "OWN", r.activity))
			}) {
				break
			}
		}
	}
	wildcard := regexp.MustCompile(`\{\w+\}`)
	for _, route := range app.Routes() {
		// An export is the whole history by its nature.
		if path, isPage := strings.CutPrefix(route.Pattern, "GET "); isPage && route.Access == wire.Session && !strings.Contains(path, "export") {
			compareReads(b, "Page `"+strings.TrimSuffix(path, "{$}")+"`", readers, func(r reader) apptest.Response {
				return r.browser.Get(wildcard.ReplaceAllString(strings.TrimSuffix(path, "{$}"), r.activity))
			})
		}
	}
}

// compareReads asks both in turn. It reports false, and notes it, for a request that cannot be answered.
func compareReads(b *testing.B, name string, readers [2]reader, ask func(reader) apptest.Response) bool {
	var ms [2][]float64
	for range testSize("PACER_TEST_ROUNDS", 11) {
		for i, r := range readers {
			began := time.Now()
			if response := ask(r); response.Status >= http.StatusInternalServerError {
				b.Fatalf("%s: %d %.200s", name, response.Status, response.Body)
			} else if response.Status != http.StatusOK {
				b.Logf("not measured: %s gives %d", response.What, response.Status)
				return false
			}
			ms[i] = append(ms[i], time.Since(began).Seconds()*1000)
		}
	}
	printRatio(name+", ten years beside one", "ms", median(ms[1]), median(ms[0]), 1.5)
	return true
}

type usage struct{ wallS, cpuS, peakMiB float64 }

// measure runs a command to its end.
func measure(b *testing.B, command *exec.Cmd) (used usage) {
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	began := time.Now()
	must(b, command.Start())
	done := make(chan error)
	go func() { done <- command.Wait() }()
	for {
		select {
		case err := <-done:
			if err != nil || used.peakMiB == 0 {
				b.Fatalf("peak %v MiB, %v: %.1000s", used.peakMiB, err, output.String())
			}
			used.wallS, used.cpuS = time.Since(began).Seconds(), (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
			return used
		case <-time.After(10 * time.Millisecond):
			used.peakMiB = max(used.peakMiB, peakMiB(command.Process))
		}
	}
}

// peakMiB reads Linux's high-water mark. The figure that a parent is given
// at the end will not do: it includes the parent's own size at the start.
func peakMiB(process *os.Process) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, _ = fmt.Sscan(rest, &kib) // nothing, once it has ended
	return kib / 1024
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
