package mlir

// #include "callbacks.h"
import "C"

var plugin struct {
	info     *C.MlircPluginInfo
	register func(PluginHost) error
}

// DeclarePlugin makes a program that is built with -buildmode=c-shared a plugin, for mlirc-opt and other hosts that are
// not written in Go. Call it from an init function.
func DeclarePlugin(name string, register func(PluginHost) error) {
	plugin.info = (*C.MlircPluginInfo)(C.calloc(1, C.sizeof_MlircPluginInfo))
	*plugin.info = C.MlircPluginInfo{
		size:        C.sizeof_MlircPluginInfo,
		abiLevel:    C.MlircAbiLevel,
		name:        C.CString(name),
		registerAll: (*[0]byte)(C.mlircGoRegisterPlugin),
	}
	plugin.register = register
}

// PluginHost is what a plugin adds its dialects and passes to, while it registers.
type PluginHost struct{ raw C.MlircPluginHost }

// AddDialect finishes a dialect, and adds it.
func (h PluginHost) AddDialect(def DialectDef) (Dialect, error) {
	return made(func() Dialect { return Dialect{C.mlircPluginAddDialect(h.raw, def.create())} })
}

// AddPass adds a pass.
func (h PluginHost) AddPass(pass Pass) error {
	def, err := pass.create()
	if err != nil {
		return err
	}
	return succeeded(func() bool { return C.mlircPluginAddPass(h.raw, def).value != 0 }, "the pass is faulty")
}
