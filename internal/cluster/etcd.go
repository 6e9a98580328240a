package cluster

import (
	"errors"
	"net/url"
	"path/filepath"

	"go.etcd.io/etcd/server/v3/embed"
	"go.uber.org/zap"
)

// startEtcd starts a one-member etcd that listens only on a socket in dir.
func startEtcd(dir string) (*embed.Etcd, string, error) {
	socket := url.URL{Scheme: "unix", Path: filepath.Join(dir, "etcd.sock")}
	config := embed.NewConfig()
	config.Dir = filepath.Join(dir, "etcd")
	config.UnsafeNoFsync = true
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop())
	config.ListenPeerUrls = nil
	config.ListenClientUrls = []url.URL{socket}
	config.EnableGRPCGateway = false
	// A lone member still waits for an election.
	config.TickMs, config.ElectionMs = 10, 50

	etcd, err := embed.StartEtcd(config)
	if err != nil {
		return nil, "", err
	}
	select {
	case <-etcd.Server.ReadyNotify():
		return etcd, socket.String(), nil
	case <-etcd.Server.StopNotify():
		etcd.Close()
		return nil, "", errors.New("etcd stopped while starting")
	}
}
