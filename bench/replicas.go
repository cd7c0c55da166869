package main

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// replicas compares two extractors with one, each held to a core of its own, behind HAProxy.
func replicas(b *bench) error {
	if err := os.Setenv("EGOLENS_EXTRACTOR_TOKEN", rand.Text()); err != nil {
		return err
	}
	var addresses []string
	for _, core := range []string{"0", "1"} {
		replica, err := b.start("taskset", "-c", core, egolens, "extractor", "--device", "cpu", "--listen", "127.0.0.1:0")
		if err != nil {
			return err
		}
		defer replica.stop()
		addresses = append(addresses, strings.TrimPrefix(replica.address, "ws://"))
	}

	var commands [2][]string
	for i, second := range []string{addresses[1], addresses[0]} {
		proxy, err := b.balance(addresses[0], second)
		if err != nil {
			return err
		}
		defer proxy.stop()
		commands[i] = []string{egolens, "extract", filepath.Join(b.footage, "egtea"), "--no-cache", "--out", b.scratch, "--extractor", "ws://" + proxy.address}
	}
	return b.compare("327 photos: two one-core replicas against one", commands[0], rival{"one replica", commands[1]})
}

// balance starts HAProxy with the shipped configuration.
func (b *bench) balance(first, second string) (*server, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	free.Close()
	proxy := &server{cmd: exec.CommandContext(b.ctx, "haproxy", "-f", "deploy/haproxy.cfg"), address: free.Addr().String()}
	proxy.cmd.Env = append(os.Environ(), "LISTEN="+proxy.address, "EXTRACTOR_1="+first, "EXTRACTOR_2="+second)
	if err := proxy.cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w; install HAProxy", err)
	}
	time.Sleep(time.Second) // it prints nothing when it is ready
	return proxy, nil
}
