package handlercode

import "strings"

// A pyParser lowers Python 3. It accepts some code that Python would refuse.
type pyParser struct {
	tokens    []token
	at        int
	nesting   int
	functions int             // how many have been parsed
	outer     map[string]bool // the current function's global and nonlocal names
}

func parsePython(source string) (module *node, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case syntaxError:
			err = failure
		default:
			panic(failure)
		}
	}()
	p := &pyParser{tokens: scanPython(source), outer: map[string]bool{}}
	return p.statementsUntil(tokenEnd), nil
}

func (p *pyParser) peek() token { return p.tokens[min(p.at, len(p.tokens)-1)] }

func (p *pyParser) line() int { return p.peek().line }

func (p *pyParser) next() token {
	t := p.peek()
	p.at++
	return t
}

// sees reports whether the next token is one of the words or symbols in a list.
func (p *pyParser) sees(list string) bool {
	t := p.peek()
	return (t.kind == tokenWord || t.kind == tokenSymbol) && oneOf(t.text, list)
}

func (p *pyParser) accept(list string) bool {
	found := p.sees(list)
	if found {
		p.at++
	}
	return found
}

func (p *pyParser) expect(text string) {
	if !p.accept(text) {
		panic(syntaxError{p.line()})
	}
}

func (p *pyParser) expectKind(kind tokenKind) string {
	if p.peek().kind != kind {
		panic(syntaxError{p.line()})
	}
	return p.next().text
}

// descend counts a level of recursion, until the function that it returns is called.
func (p *pyParser) descend() func() {
	if p.nesting++; p.nesting > maxNesting {
		panic(syntaxError{p.line()})
	}
	return func() { p.nesting-- }
}

func (p *pyParser) statementsUntil(end tokenKind) *node {
	block := branch(opBlock, p.line())
	for p.peek().kind != end {
		block.kids = append(block.kids, p.statement())
	}
	p.next()
	return block
}

func (p *pyParser) suite() *node {
	p.expect(":")
	if p.peek().kind != tokenNewline {
		return p.simpleStatements()
	}
	p.next()
	p.expectKind(tokenIndent)
	return p.statementsUntil(tokenDedent)
}

func (p *pyParser) clause(keyword string) *node {
	if p.accept(keyword) {
		return p.suite()
	}
	return nothing()
}

func (p *pyParser) statement() *node {
	defer p.descend()()
	line := p.line()
	switch {
	case p.sees("@ def class async"):
		return p.definition()
	case p.accept("if"):
		return p.ifStatement()
	case p.accept("while"):
		return branch(opWhile, line, p.expression(), p.suite(), p.clause("else"))
	case p.accept("for"):
		collection, bind := p.forHeader(p.expressions)
		return branch(opFor, line, collection, branch(opBlock, line, bind, p.suite()), p.clause("else"))
	case p.accept("try"):
		return p.tryStatement()
	case p.accept("with"):
		return branch(opBlock, line, p.expressions(), p.suite())
	case p.sees("match") && p.opensBlock():
		return p.matchStatement()
	}
	return p.simpleStatements()
}

// opensBlock reports whether the current line ends in a colon, which tells the keyword match from a name.
func (p *pyParser) opensBlock() bool {
	end := p.at
	for p.tokens[end].kind != tokenNewline {
		end++
	}
	return p.tokens[end-1].kind == tokenSymbol && p.tokens[end-1].text == ":"
}

func (p *pyParser) ifStatement() *node {
	defer p.descend()()
	n := branch(opIf, p.line(), p.expression(), p.suite())
	if p.accept("elif") {
		n.kids = append(n.kids, p.ifStatement())
	} else {
		n.kids = append(n.kids, p.clause("else"))
	}
	return n
}

// forHeader parses "targets in collection". It returns the statements that evaluate the one and bind the other.
func (p *pyParser) forHeader(parseCollection func() *node) (collection, bind *node) {
	line := p.line()
	target := p.tuple(p.arithmetic)
	p.expect("in")
	each := leaf(opName, line, "<each>")
	return p.bind(each, parseCollection()), p.bind(target, branch(opElement, line, each))
}

func (p *pyParser) tryStatement() *node {
	line, body := p.line(), p.suite()
	var catches []*node
	for p.sees("except") {
		line := p.next().line
		p.accept("*")
		classes, target := branch(opList, line), nothing()
		if !p.sees(":") {
			if class := p.tuple(p.disjunction); class.op == opList {
				classes = class
			} else {
				classes.kids = []*node{class}
			}
		}
		if p.accept("as") {
			target = p.name()
		}
		catches = append(catches, branch(opCatch, line, classes, target, p.suite()))
	}
	return branch(opTry, line, append([]*node{body, p.clause("else"), p.clause("finally")}, catches...)...)
}

func (p *pyParser) matchStatement() *node {
	line := p.next().line
	subject := leaf(opName, line, "<subject>")
	last := nothing()
	block := branch(opBlock, line, p.bind(subject, p.expressions()), last)
	p.expect(":")
	p.expectKind(tokenNewline)
	p.expectKind(tokenIndent)
	for p.accept("case") {
		test := p.matches(subject, p.tuple(p.disjunction))
		if p.accept("as") {
			test = binary("and", test, p.matches(subject, p.name()))
		}
		if p.accept("if") {
			test = binary("and", test, p.expression())
		}
		*last = *branch(opIf, test.line, test, p.suite(), nothing())
		last = last.kids[2]
	}
	p.expectKind(tokenDedent)
	return block
}

// matches lowers a pattern, which was parsed as an expression, to a test.
func (p *pyParser) matches(subject, pattern *node) *node {
	defer p.descend()()
	switch {
	case pattern.op == opName:
		return branch(opBlock, pattern.line, p.bind(pattern, subject), leaf(opBool, pattern.line, "true"))
	case pattern.op == opCompute && pattern.text == "|":
		return binary("or", p.matches(subject, pattern.kids[0]), p.matches(subject, pattern.kids[1]))
	case pattern.op <= opNull || pattern.op == opMember:
		return binary("==", subject, pattern)
	}
	return leaf(opHole, pattern.line, "")
}

func (p *pyParser) definition() *node {
	defer p.descend()()
	line := p.line()
	if p.accept("@") {
		decorator := p.expression()
		p.expectKind(tokenNewline)
		definition := p.definition()
		if definition.op != opDeclare && definition.op != opAssign {
			panic(syntaxError{line})
		}
		definition.kids[1] = branch(opCall, line, decorator, definition.kids[1])
		return definition
	}
	async := p.accept("async")
	if async && p.sees("for with") {
		return p.statement()
	}
	class := p.accept("class")
	if !class {
		p.expect("def")
	}
	name := p.name()
	if p.accept("[") {
		p.subscripts()
	}
	if class {
		return p.bind(name, p.class(name))
	}
	p.expect("(")
	function := p.function(line, ")", func() *node {
		p.expect(")")
		if p.accept("->") {
			p.expression()
		}
		return p.suite()
	})
	if async { // A coroutine runs only if something that is not followed here schedules it.
		function = branch(opClass, line)
	}
	return p.bind(name, function)
}

func (p *pyParser) class(name *node) *node {
	if p.accept("(") {
		p.arguments()
	}
	before := p.functions
	if p.suite(); p.functions > before {
		return branch(opClass, name.line)
	}
	return named(opCompute, name.line, name.text)
}

// function parses parameters up to the symbol end, and then the body.
func (p *pyParser) function(line int, end string, body func() *node) *node {
	p.functions++
	params := branch(opList, line)
	for !p.sees(end) {
		param := leaf(opParam, line, "")
		if p.accept("* ** /") {
			param.text = "*"
		}
		if param.text == "" || p.peek().kind == tokenWord {
			param.text += p.expectKind(tokenWord)
			params.kids = append(params.kids, param)
		}
		if end != ":" && p.accept(":") {
			p.expression()
		}
		if p.accept("=") {
			param.kids = []*node{p.expression()}
		}
		if !p.accept(",") {
			break
		}
	}
	outer := p.outer
	p.outer = map[string]bool{}
	defer func() { p.outer = outer }()
	return branch(opFunction, line, params, body())
}

func (p *pyParser) bind(target, value *node) *node {
	if target.op == opName && p.outer[target.text] {
		return branch(opAssign, target.line, target, value)
	}
	return branch(opDeclare, target.line, target, value)
}

func (p *pyParser) simpleStatements() *node {
	block := branch(opBlock, p.line(), p.simpleStatement())
	for p.accept(";") && p.peek().kind != tokenNewline {
		block.kids = append(block.kids, p.simpleStatement())
	}
	p.expectKind(tokenNewline)
	return block
}

func (p *pyParser) simpleStatement() *node {
	line := p.line()
	switch {
	case p.accept("pass"):
		return nothing()
	case p.accept("break"):
		return branch(opBreak, line)
	case p.accept("continue"):
		return branch(opContinue, line)
	case p.accept("return"):
		if p.endsList() {
			return branch(opReturn, line, nothing())
		}
		return branch(opReturn, line, p.expressions())
	case p.accept("raise"):
		if p.endsList() {
			return branch(opRaise, line)
		}
		raise := branch(opRaise, line, p.expression())
		if p.accept("from") {
			p.expression()
		}
		return raise
	case p.accept("global nonlocal"):
		for more := true; more; more = p.accept(",") {
			p.outer[p.expectKind(tokenWord)] = true
		}
		return nothing()
	case p.accept("del assert"):
		p.expressions()
		return nothing()
	case p.sees("import from"):
		return p.importStatement()
	case p.sees("type") && p.tokens[p.at+1].kind == tokenWord:
		p.next()
	}
	return p.assignment()
}

func (p *pyParser) assignment() *node {
	target := p.expressions()
	if p.accept(":") {
		if p.expression(); !p.sees("=") {
			return nothing()
		}
	}
	if p.sees("+= -= *= /= //= %= **= >>= <<= &= |= ^= @=") {
		return p.bind(target, binary(p.next().text, target, p.expressions()))
	}
	if p.accept("=") {
		defer p.descend()()
		return p.bind(target, p.assignment())
	}
	return target
}

func (p *pyParser) importStatement() *node {
	block, from := branch(opBlock, p.line()), ""
	if p.accept("from") {
		from = p.dottedName() + "."
	}
	p.expect("import")
	if p.accept("*") {
		return leaf(opHole, block.line, "")
	}
	bracketed := p.accept("(")
	for more := true; more && !p.sees(")"); more = p.accept(",") {
		line, path := p.line(), p.dottedName()
		name, _, _ := strings.Cut(path, ".")
		if p.accept("as") {
			name = p.expectKind(tokenWord)
		} else {
			path = name
		}
		block.kids = append(block.kids, p.bind(leaf(opName, line, name), leaf(opImport, line, from+path)))
	}
	if bracketed {
		p.expect(")")
	}
	return block
}

func (p *pyParser) dottedName() string {
	var name strings.Builder
	for p.sees(". ...") || p.peek().kind == tokenWord && !p.sees("import as") {
		name.WriteString(p.next().text)
	}
	return name.String()
}
