package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A command is a process to time.
type command struct {
	name string
	args []string
	// statuses are the exit statuses that mean it did its job.
	statuses []int
	// needs is a file without which it cannot run.
	needs string
}

type measurement struct {
	wall      time.Duration
	megabytes int
}

func (m measurement) String() string {
	return fmt.Sprintf("%.3f s, %d MB", m.wall.Seconds(), m.megabytes)
}

func (c command) installed() bool {
	_, lookErr := exec.LookPath(c.args[0])
	_, statErr := os.Stat(c.needs)
	return lookErr == nil && (c.needs == "" || statErr == nil)
}

// budget is the time after which a slow command is not run again.
const budget = 30 * time.Second

// measure gives the median wall time and the greatest resident memory of several runs.
// Memory comes from GNU time, since a child of this process would start from this process's own peak.
func (c command) measure(runs int) (measurement, error) {
	var walls []time.Duration
	var result measurement
	for began := time.Now(); len(walls) < runs && time.Since(began) < budget; {
		cmd := exec.Command("time", slices.Concat([]string{"-f", "%M"}, c.args)...)
		var stderr bytes.Buffer
		cmd.Stderr = &stderr
		start := time.Now()
		err := cmd.Run()
		walls = append(walls, time.Since(start))
		if cmd.ProcessState == nil || !slices.Contains(c.statuses, cmd.ProcessState.ExitCode()) {
			return result, fmt.Errorf("%s: %w: %.500s", c.name, err, stderr.String())
		}
		fields := strings.Fields(stderr.String())
		kilobytes, err := strconv.Atoi(fields[len(fields)-1])
		if err != nil {
			return result, err
		}
		result.megabytes = max(result.megabytes, kilobytes>>10)
	}
	slices.Sort(walls)
	result.wall = walls[len(walls)/2]
	return result, nil
}
