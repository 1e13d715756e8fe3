module mlirc.example/mlirc.git/bindings/go

go 1.23
