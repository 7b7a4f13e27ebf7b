// Package cli is the terminal front: it parses a command line, calls down and
// lays the reply out for people, or as JSON.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/pull"
	"github.com/pacer-coach/pacer/internal/store"
)

// Process is what the operating system gives a run of the program.
type Process struct {
	Args           []string // without the program's name
	Getenv         func(string) string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Program is a run of the command line.
type Program struct {
	Process
	Version string
	// Settings is a struct of further flags, filled before Open is called.
	Settings any
	// Open connects the services. Only a command that needs them calls it.
	Open func(context.Context) (*Services, error)
	// StoreConfig says where the data is, for a command that must work when it cannot be opened.
	StoreConfig func() (store.Config, error)
	// ClientEnv returns the settings that an MCP client must pass on to find the same data.
	ClientEnv func() map[string]string
	// PublicURL returns the configured address of pacer serve, or "".
	PublicURL func() string
	// Commands are further commands of the wiring's own.
	Commands []kong.Option
}

// Services is what commands call.
type Services struct {
	DB        *store.DB
	Catalogue *op.Catalogue
	History   *history.Loader
	Sources   *pull.Sources
	Keys      *account.Keys
	Coach     *assistant.Coach
	// Serve answers HTTP until the context ends. It calls ready once it listens.
	Serve func(ctx context.Context, options ServeOptions, ready func(address, setupLink string) error) error
	// PasswordLink returns an address at which an athlete can set their password once.
	PasswordLink func(context.Context, domain.AthleteID) (string, error)
	// Settle finishes an athlete's pending work.
	Settle func(context.Context, domain.AthleteID) error
	// ServeMCP answers an MCP client on the given streams.
	ServeMCP func(ctx context.Context, caller op.Caller, pages bool, in io.Reader, out io.Writer) error
	Close    func() error
}

type root struct {
	JSON        bool   `help:"Print one JSON value."`
	AthleteName string `name:"athlete" env:"PACER_ATHLETE" placeholder:"NAME" help:"Whose data to use; the default is the first athlete."`

	Connect    connectCommand    `cmd:"" group:"Get data in" help:"Connect Garmin, intervals.icu, Withings or Notion."`
	Sync       syncCommand       `cmd:"" group:"Get data in" help:"Fetch what is new from every connection."`
	Disconnect disconnectCommand `cmd:"" group:"Get data in" help:"Erase a connection's credentials and keep its data."`
	Import     importCommand     `cmd:"" group:"Get data in" help:"Import watch files, exports from Garmin, Strava or Pacer, and tables."`

	Ask        askCommand        `cmd:"" group:"Ask" help:"Ask the built-in coach in your own words; needs a model."`
	Today      todayCommand      `cmd:"" group:"Ask" help:"Show warnings, form and the week so far."`
	Ready      readyCommand      `cmd:"" group:"Ask" help:"Say whether to train hard, go easy or rest."`
	Explain    explainCommand    `cmd:"" group:"Ask" help:"Say why the latest run, or another activity, felt hard."`
	Compare    compareCommand    `cmd:"" group:"Ask" help:"Compare the last two long runs, or other activities."`
	Trends     trendsCommand     `cmd:"" group:"Ask" help:"Say whether training is working, or show other trends."`
	Load       loadCommand       `cmd:"" group:"Ask" help:"Show fitness, fatigue and form, and whether it is too much."`
	Paces      pacesCommand      `cmd:"" group:"Ask" help:"Work out training paces and equivalent race times."`
	Predict    predictCommand    `cmd:"" group:"Ask" help:"Predict a race."`
	Activities activitiesCommand `cmd:"" group:"Ask" help:"List or search activities."`
	Activity   activityCommand   `cmd:"" group:"Ask" help:"Show one activity."`
	Segments   segmentsCommand   `cmd:"" group:"Ask" help:"Show or make segments, and your efforts on them."`
	Wellness   wellnessCommand   `cmd:"" group:"Ask" help:"Show sleep, HRV and other daily values."`
	Evidence   evidenceCommand   `cmd:"" group:"Ask" help:"Say what research has found, with its sources."`

	Note  noteCommand  `cmd:"" group:"Remember" help:"Write in the diary, or keep a fact such as an injury."`
	Notes notesCommand `cmd:"" group:"Remember" help:"Read or search the diary and the facts."`
	Goal  goalCommand  `cmd:"" group:"Remember" help:"Add, change or remove a race to train for."`

	Plan     planCommand     `cmd:"" group:"Plan" help:"Build, follow, review or stop a training plan."`
	Fuel     fuelCommand     `cmd:"" group:"Plan" help:"Say what to eat and drink, every day or for a race."`
	Courses  coursesCommand  `cmd:"" group:"Plan" help:"List the race courses that you imported, or delete one."`
	Workout  workoutCommand  `cmd:"" group:"Plan" help:"Preview a workout from a sentence, or save it."`
	Calendar calendarCommand `cmd:"" group:"Plan" help:"Show, move or delete planned workouts."`
	Export   exportCommand   `cmd:"" group:"Plan" help:"Write a workout, the calendar, an activity or all your data as a file."`

	Athlete athleteCommand `cmd:"" group:"Set up" help:"Show or change the profile and thresholds."`
	Maps    mapsCommand    `cmd:"" group:"Set up" help:"Add a map of your region, to learn the surface of every run."`
	Weather weatherCommand `cmd:"" group:"Set up" help:"Switch weather and forecasts on or off."`
	Serve   serveCommand   `cmd:"" group:"Set up" help:"Serve the pages, the API and remote MCP, and sync every 15 minutes."`
	Doctor  doctorCommand  `cmd:"" group:"Set up" help:"Check the data folder, the database and each connection."`

	Completion completionCommand `cmd:"" group:"Set up" help:"Print the script that makes the Tab key complete commands."`

	Backup  backupCommand  `cmd:"" group:"Keep safe" help:"Write the whole installation to one file, even while it runs."`
	Restore restoreCommand `cmd:"" group:"Keep safe" help:"Bring a backup back."`
	Move    moveCommand    `cmd:"" name:"move-to-postgres" group:"Keep safe" help:"Copy the data folder's installation to PACER_DATABASE_URL."`

	MCP       mcpCommand       `cmd:"" name:"mcp" group:"For models and scripts" help:"Serve an MCP client over standard input and output."`
	MCPConfig mcpConfigCommand `cmd:"" name:"mcp-config" group:"For models and scripts" help:"Print the set-up for an MCP client."`
	Token     tokenCommand     `cmd:"" group:"For models and scripts" help:"Make, list or revoke tokens for the API and remote MCP."`
	Call      callCommand      `cmd:"" group:"For models and scripts" help:"Run any tool and print its reply as JSON."`
	Version   versionCommand   `cmd:"" group:"For models and scripts" help:"Print the version."`
}

// The exit codes.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// errReported fails a command that has already printed why.
var errReported = errors.New("reported")

// helpShown is thrown to leave the parser, which would otherwise end the process.
type helpShown struct{}

// Run runs a command line and returns its exit code.
func Run(ctx context.Context, program Program) int {
	var flags root
	session := &Session{Program: program, JSON: slices.Contains(program.Args, "--json")}
	command, err := parse(program, &flags)
	switch {
	case err != nil:
		session.report(domain.Errorf(domain.Invalid, "%v. See `pacer --help`.", err))
		return exitUsage
	case command == nil:
		return exitDone
	}
	session.JSON, session.athlete = flags.JSON, flags.AthleteName
	command.BindTo(ctx, (*context.Context)(nil))
	if err := errors.Join(command.Run(session), session.close()); err != nil {
		if !errors.Is(err, errReported) {
			session.report(err)
		}
		return exitFailed
	}
	return exitDone
}

// parse returns no command when help was asked for.
func parse(program Program, flags *root) (command *kong.Context, err error) {
	defer func() {
		if cause := recover(); cause != nil && cause != (helpShown{}) {
			panic(cause)
		}
	}()
	parser, err := newParser(program, flags)
	if err != nil {
		return nil, fmt.Errorf("build the command line: %w", err)
	}
	if len(program.Args) == 0 || program.Args[0] == "help" {
		return parser.Parse(append(slices.Clone(program.Args[min(len(program.Args), 1):]), "--help"))
	}
	if program.Args[0] == "--version" {
		return parser.Parse(append([]string{"version"}, program.Args[1:]...))
	}
	return parser.Parse(expandHomes(program.Args, program.Getenv))
}

func newParser(program Program, flags *root) (*kong.Kong, error) {
	return kong.New(flags, append([]kong.Option{
		kong.Name("pacer"),
		kong.Description("A running coach that keeps your whole history. New here? Try `pacer demo`."),
		kong.Writers(program.Stdout, program.Stderr),
		kong.Exit(func(int) { panic(helpShown{}) }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
		kong.Help(printHelp),
		kong.Embed(program.Settings, `group:"Settings"`),
		kong.Resolvers(fromEnvironment(program.Getenv)),
	}, program.Commands...)...)
}

// Grammar returns a program's commands and flags.
func Grammar(program Program) (*kong.Application, error) {
	parser, err := newParser(program, &root{})
	if err != nil {
		return nil, err
	}
	return parser.Model, nil
}

// fromEnvironment reads env tags through the process's own Getenv.
func fromEnvironment(getenv func(string) string) kong.ResolverFunc {
	return func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (value any, err error) {
		for _, name := range flag.Envs {
			if text := getenv(name); text != "" {
				return expandHome(text, getenv), nil
			}
		}
		return nil, nil
	}
}

type versionCommand struct{}

func (versionCommand) Run(s *Session) error {
	return s.Print(struct {
		Version string `json:"version"`
	}{s.Version}, func(p *Page) { p.Line("pacer %s", s.Version) })
}

func openView(ctx context.Context, s *Session) (*history.View, error) {
	c, err := s.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return c.History.Open(ctx, c.Caller)
}
