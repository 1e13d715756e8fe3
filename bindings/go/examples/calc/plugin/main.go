// The dialect and its lowering, as a plugin for mlirc-opt. Build it with -buildmode=c-shared.
package main

import (
	"mlirc.example/mlirc.git/bindings/go/examples/calc/dialect"
	"mlirc.example/mlirc.git/bindings/go/mlir"
)

func init() {
	mlir.DeclarePlugin("calc", func(host mlir.PluginHost) error {
		if _, err := host.AddDialect(dialect.Definition); err != nil {
			return err
		}
		return host.AddPass(dialect.Lowering)
	})
}

func main() {}
