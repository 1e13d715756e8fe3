package mlir

// #include "callbacks.h"
import "C"

import (
	"fmt"
	"strings"
	"unsafe"
)

// PassManager is a pipeline of passes.
type PassManager struct{ raw C.MlirPassManager }

// ParsePipeline returns the pipeline of a text such as "builtin.module(func.func(cse))". It must be destroyed.
func (c Context) ParsePipeline(pipeline string) (PassManager, error) {
	m := PassManager{C.mlirPassManagerCreate(some(c).raw)}
	err := explained(func(f C.MlirStringCallback, data unsafe.Pointer) bool {
		return C.mlirParsePassPipeline(m.top(), ref(pipeline), f, data).value != 0
	})
	if err != nil {
		m.Destroy()
		return PassManager{}, err
	}
	return m, nil
}

func (m PassManager) top() C.MlirOpPassManager {
	return C.mlirPassManagerGetAsOpPassManager(some(m).raw)
}

// Destroy frees the pipeline.
func (m PassManager) Destroy() { C.mlirPassManagerDestroy(m.raw) }

// Run runs the passes.
func (m PassManager) Run(op Operation) error {
	return succeeded(func() bool { return C.mlirPassManagerRunOnOp(m.raw, op.raw).value != 0 }, "a pass failed")
}

func (m PassManager) String() string {
	return string(collect(func(f C.MlirStringCallback, data unsafe.Pointer) { C.mlirPrintPassPipeline(m.top(), f, data) }))
}

// RunPipeline parses a pipeline, and runs it once.
func (o Operation) RunPipeline(pipeline string) error {
	m, err := o.Context().ParsePipeline(pipeline)
	if err != nil {
		return err
	}
	defer m.Destroy()
	return m.Run(o)
}

// Option is an option of a pass.
type Option struct {
	Name        string
	Default     any // a bool, an int64 or a []string
	Description string
}

// Pass is the definition of a pass.
type Pass struct {
	Name         string // what pipelines call it
	Description  string
	Anchor       string // the name of the operations that it runs on; empty for any
	Options      []Option
	Dependencies []Dialect // loaded before it runs

	// Run touches nothing outside the operation. Each option has the type of its default.
	Run func(op Operation, options map[string]any) error
}

// Register lets pipelines name the pass, for the life of the process.
func (p Pass) Register() error {
	registerPasses()
	def, err := p.create()
	if err != nil {
		return err
	}
	return explained(func(f C.MlirStringCallback, data unsafe.Pointer) bool {
		return C.mlircPassDefRegister(def, f, data).value != 0
	})
}

func (p Pass) create() (C.MlircPassDef, error) {
	def := C.mlircPassDefCreate(ref(p.Name), ref(p.Description), ref(p.Anchor), C.MlircPassCallback(C.mlircGoPass), retain(p), release)
	for _, dialect := range p.Dependencies {
		C.mlircPassDefAddDependency(def, some(dialect).raw)
	}
	for _, option := range p.Options {
		kind, initial := C.MlircOptionKind(C.MlircOptionInteger), fmt.Sprint(option.Default)
		switch value := option.Default.(type) {
		case int64:
		case bool:
			kind = C.MlircOptionBool
		case []string:
			kind, initial = C.MlircOptionStrings, strings.Join(value, ",")
		default:
			C.mlircPassDefDestroy(def)
			return C.MlircPassDef{}, &Error{fmt.Sprintf("the option '%s' cannot be a %T", option.Name, value)}
		}
		C.mlircPassDefAddOption(def, ref(option.Name), kind, ref(initial), ref(option.Description), ref(""))
	}
	return def, nil
}

func (p Pass) read(run C.MlircPassRun) map[string]any {
	values := map[string]any{}
	for _, option := range p.Options {
		number := C.mlircPassRunGetOption(run, ref(option.Name))
		switch option.Default.(type) {
		case int64:
			values[option.Name] = int64(number)
		case bool:
			values[option.Name] = number != 0
		default:
			item := func(i C.intptr_t) string { return text(C.mlircPassRunGetOptionString(run, ref(option.Name), i)) }
			values[option.Name] = gather(C.intptr_t(number), item)
		}
	}
	return values
}
