package sandbox

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// maxBody bounds a request to any service but S3.
const maxBody = 4 << 20

// A call is a request, read as far as all services read it alike.
type call struct {
	request                     *http.Request
	id                          string
	service, action, regionName string
	key                         string
	caller                      *session
	region                      *region
	body                        []byte
	// form holds the parameters of a query protocol, or those in a REST path.
	form form
}

func (c *call) name() string { return c.service + ":" + c.action }

// A handler answers a call. It runs with the sandbox locked.
type handler func(*Sandbox, *call) (fields, error)

func handlerFor(c *call) handler {
	switch c.service {
	case "cloudformation":
		return cloudFormationHandler(c.action)
	case "sts":
		return stsHandler(c.action)
	case "ssm":
		return ssmHandler(c.action)
	case "eks":
		return eksHandler(c.action)
	case "ec2":
		return ec2Handler(c.action)
	case "lambda":
		return lambdaHandler(c.action)
	case "logs":
		return logsHandler(c.action)
	}
	return nil
}

// serve answers local programs until the server is closed.
func serve(listener net.Listener, answer http.HandlerFunc) *http.Server {
	server := &http.Server{ReadHeaderTimeout: time.Minute, ErrorLog: silence(), Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLocal(r) {
			http.Error(w, "cairn sandbox answers only programs on this machine, and no web page", http.StatusForbidden)
			return
		}
		answer(w, r)
	})}
	go func() { _ = server.Serve(listener) }() // It ends only when it is closed.
	return server
}

func silence() *log.Logger { return log.New(io.Discard, "", 0) }

func (s *Sandbox) answer(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == credentialsPath && r.Header.Get("Authorization") == "" {
		s.serveCredentials(w)
		return
	}
	c, err := readCall(r)
	c.regionName = cmp.Or(c.regionName, s.options.Region)

	s.mu.Lock()
	var reply fields
	if err == nil {
		err = s.admit(c)
	}
	dropped := err == nil && s.faults.drops(c)
	if err == nil && c.service != "s3" {
		reply, err = s.handle(c)
	}
	entry := s.log(c, err, dropped)
	s.mu.Unlock()

	held := &heldReply{ResponseWriter: w, release: func(status int) {
		if s.options.OnCall != nil {
			s.options.OnCall(entry)
		}
		if dropped {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Date", s.clock.Now().Format(http.TimeFormat))
		if status >= http.StatusBadRequest {
			// The JavaScript SDK retries any error whose Date has moved the clock skew, which this clock does all the time.
			w.Header()["Date"] = nil
		}
		w.Header().Set("X-Amzn-Requestid", c.id)
	}}
	switch {
	case err != nil:
		c.writeError(held, asRefusal(err))
	case c.service == "s3":
		s.objects.handler.ServeHTTP(held, r)
	default:
		c.write(held, reply)
	}
	held.WriteHeader(http.StatusOK)
}

func (s *Sandbox) handle(c *call) (fields, error) {
	if handle := handlerFor(c); handle != nil {
		return handle(s, c)
	}
	return nil, unsupported(c.name())
}

func (s *Sandbox) log(c *call, err error, dropped bool) Call {
	entry := Call{Time: s.clock.Now(), Action: c.name(), Region: c.regionName, Stack: c.form.text("StackName"), Dropped: dropped}
	if c.caller != nil {
		entry.Principal = c.caller.principal
	}
	if err != nil {
		entry.Error = asRefusal(err).code
	}
	s.calls = append(s.calls, entry)
	return entry
}

// A heldReply calls release before anything is sent, which is after the call has had its effect.
type heldReply struct {
	http.ResponseWriter
	release func(status int)
	sent    bool
}

func (h *heldReply) WriteHeader(status int) {
	if !h.sent {
		h.sent = true
		h.release(status)
		h.ResponseWriter.WriteHeader(status)
	}
}

func (h *heldReply) Write(data []byte) (int, error) {
	h.WriteHeader(http.StatusOK)
	return h.ResponseWriter.Write(data)
}

// isLocal turns away web pages, and names that someone has pointed at loopback.
func isLocal(r *http.Request) bool {
	host := hostname(r.Host)
	return r.Header.Get("Origin") == "" && r.Header.Get("Sec-Fetch-Site") == "" &&
		(host == "127.0.0.1" || host == "localhost" || strings.HasSuffix(host, ".localhost"))
}

func hostname(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}

// readCall learns the service and the region from the scope of the signature, which is not verified.
func readCall(r *http.Request) (*call, error) {
	c := &call{request: r, id: uuid(rand.Text())}
	_, scope, _ := strings.Cut(r.Header.Get("Authorization"), "Credential=")
	if parts := strings.Split(cmp.Or(scope, r.URL.Query().Get("X-Amz-Credential")), "/"); len(parts) >= 5 {
		c.key, c.regionName, c.service = parts[0], parts[2], parts[3]
	}
	if c.service == "s3" {
		c.action = s3Action(r)
		return c, nil
	}
	var err error
	if c.body, err = io.ReadAll(http.MaxBytesReader(nil, r.Body, maxBody)); err != nil {
		return c, invalid("The request cannot be read: %v", err)
	}
	switch c.protocol() {
	case jsonProtocol:
		_, c.action, _ = strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	case restProtocol:
		c.action, c.form = route(c.service, r)
	default:
		values, err := url.ParseQuery(cmp.Or(string(c.body), r.URL.RawQuery))
		if err != nil {
			return c, invalid("The request is not a form")
		}
		c.form = form(values)
		c.action = cmp.Or(c.form.text("Action"), r.Method+" "+r.URL.Path)
	}
	if c.service == "" && c.action == "AssumeRoleWithWebIdentity" {
		c.service = "sts"
	}
	if c.service == "" {
		return c, &refusal{http.StatusForbidden, "MissingAuthenticationToken", "Request is missing Authentication Token"}
	}
	return c, nil
}

// admit is what AWS does before a service sees a call.
func (s *Sandbox) admit(c *call) error {
	if !isRegion(c.regionName) {
		return invalid("%q is not the name of a region", c.regionName)
	}
	c.caller = s.sessionOf(c.key)
	switch {
	case c.caller.expired(s.clock.Now()):
		return c.expired()
	case s.faults.throttles(c):
		return c.throttled()
	case matches(c.name(), s.faults.Deny...) || !bootstrapAllows(c.caller.principal, c.name()):
		return c.denied(fmt.Sprintf("User: %s is not authorized to perform: %s because no identity-based policy allows the %[2]s action", c.caller.arn, c.name()))
	}
	var err error
	c.region, err = s.open(c.regionName)
	return err
}

func isRegion(name string) bool {
	return name != "" && len(name) <= 25 && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// route names the action of a REST call, and gives the parts of its path.
func route(service string, r *http.Request) (string, form) {
	segments := strings.Split(strings.Trim(r.URL.Path, "/"), "/")
	patterns := map[string]string{
		"eks GET clusters":                       "ListClusters",
		"eks GET clusters/*":                     "DescribeCluster",
		"eks GET clusters/*/node-groups":         "ListNodegroups",
		"eks GET clusters/*/node-groups/*":       "DescribeNodegroup",
		"eks GET clusters/*/addons":              "ListAddons",
		"eks GET clusters/*/addons/*":            "DescribeAddon",
		"eks GET clusters/*/fargate-profiles":    "ListFargateProfiles",
		"eks GET clusters/*/fargate-profiles/*":  "DescribeFargateProfile",
		"lambda GET */functions/*":               "GetFunction",
		"lambda GET */functions/*/configuration": "GetFunctionConfiguration",
	}
	for pattern, action := range patterns {
		if matches(service+" "+r.Method+" "+strings.Join(segments, "/"), pattern) {
			return action, form{"path": segments}
		}
	}
	return r.Method + " " + r.URL.Path, nil
}
