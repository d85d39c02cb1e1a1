# Call a Ruby file's function on each case. Cases come on descriptor 4 and answers leave on 3.
#
# The file runs one statement at a time, so that one which fails or tests costs only itself. It
# shares our top level, so all that we define is inside one module.
module JudgeCall
  # Ends the statement in which the file tries its function on a case of its own.
  class OwnTest < Exception; end

  NAME = ENV.fetch("JUDGE_FUNCTION", "solve").to_sym
  TEST_LIBRARIES = %r{\A(?:minitest|rspec|test[/-]unit|power_assert|pry-rescue)\b}
  TEST_WORDS = /minitest|rspec|\bTest\b|[`'](?:describe|context)'/i
  NOTES = 3

  # Loads the gems that are installed. Bundler would go to the network for the others.
  class Gemfile < BasicObject
    def gem(name, *, **options)
      features = options.fetch(:require, true)
      features = [name, name.tr("-", "/")].uniq if features == true
      ::Kernel.Array(features || nil).each do |feature|
        TOPLEVEL.send(:require, feature)
      rescue ::LoadError
        nil
      end
    end

    def method_missing(*, **, &block)
      instance_eval(&block) if block
    end

    TOPLEVEL = ::TOPLEVEL_BINDING.receiver
  end

  class << self
    # `exit!` skips the hooks by which test frameworks run.
    def main
      run
      exit!(0)
    rescue SystemExit => error
      exit!(error.status)
    rescue Exception => error
      error.set_backtrace(error.backtrace.to_a.reject { |line| line.start_with?(__FILE__) })
      $stdout.flush
      $stderr.puts error.full_message(highlight: false)
      exit!(1)
    end

    def run
      @path, data, protocol = ARGV
      ARGV.replace([data])
      @known = Object.constants
      load_file.first(NOTES).each { |failure| warn "#{@path}: #{failure}" }
      function = find or abort "The judge was to call #{NAME}, but the file defines no such function."
      cases = IO.new(4, "r:UTF-8")
      answers = IO.new(3, "w")
      (protocol == "lines" ? cases.each_line("\n") : [cases.read]).each do |src|
        answer = call(function, src.delete_suffix("\n"))
        $stderr.puts "#{NAME}() returned nil. Return the answer; do not print it." if answer.nil?
        answers.write(answer.to_s, "\n")
      end
      answers.flush
      $stdout.flush
    end

    # Whether requiring this is left out, as only tests would use it.
    def passes_over?(feature)
      return true.tap { stand_in_for_bundler } if feature.match?(%r{\Abundler(?:/inline|/setup)?\z})

      feature.match?(TEST_LIBRARIES) && !@source.b.match?(/Assertions|Matchers/)
    end

    private

    def call(function, src)
      function.is_a?(UnboundMethod) ? function.bind(function.owner.new).call(src) : function.call(src)
    end

    def read_source
      text = File.binread(@path)
      # Ruby defines DATA only for the file that it was started with.
      if (marker = text.match(/^__END__\r?\n/))
        Object.const_set(:DATA, File.open(@path).tap { |file| file.seek(marker.end(0)) })
      end
      text.force_encoding(text[/\A(?:#!.*\n)?#.*coding[:=]\s*([\w-]+)/, 1] || "UTF-8")
    end

    # Each statement's text and first line. A cut that leaves no valid code is not made.
    def statements
      body = RubyVM::AbstractSyntaxTree.parse(@source).children.last
      nodes = body&.type == :BLOCK ? body.children.compact : []
      lines = @source.lines
      from = 1
      found = nodes.each_cons(2).filter_map do |before, node|
        # A node may start after its `begin` or its parenthesis.
        cuts = node.first_lineno.downto([before.last_lineno, from].max + 1)
        cut = cuts.find { |line| whole?(lines[(from - 1)...(line - 1)].join) } or next
        [lines[(from - 1)...(cut - 1)].join, from].tap { from = cut }
      end
      found << [lines.drop(from - 1).join, from]
    end

    def whole?(text)
      RubyVM::AbstractSyntaxTree.parse(text)
    rescue SyntaxError
      false
    end

    # Returns what failed.
    def load_file
      @source = read_source
      verbose, $VERBOSE = $VERBOSE, nil # The parser's warnings would come three times.
      pieces = statements
      $VERBOSE = verbose
      pieces.each_with_object([]) do |(text, line), failures|
        guarded(text) { eval(text, TOPLEVEL_BINDING, @path, line) }
      rescue OwnTest
        @has_tested = true
      rescue SystemExit, LocalJumpError # A file that checks itself may exit once it has.
        break failures if find
      rescue StandardError, LoadError => error
        said = error.message.lines.first.to_s.chomp
        next if @has_tested || said.match?(TEST_WORDS)

        line += text.b[/\A(?:\s*(?:#.*)?\n)*/].count("\n")
        failures << "line #{line} was passed over: #{said} (#{error.class})"[0, 300]
      end
    end

    def guarded(text)
      function = find
      return yield if !function || fills_table?(text)

      trace = TracePoint.new(function.is_a?(Proc) ? :b_call : :call) do |point|
        _, parameter = point.parameters.first
        raise OwnTest if parameter && point.binding.local_variable_get(parameter).is_a?(String)
      rescue NameError # The parameter has no name.
        raise OwnTest
      end
      begin
        trace.enable(target: function)
      rescue ArgumentError # It is not written in Ruby.
        return yield
      end
      begin
        yield
      ensure
        trace.disable
      end
    end

    # Setting what an earlier method reads is no test, even if the function gives the value.
    def fills_table?(text)
      tables = text.b.scan(/(?<![\w.])([A-Z$@]\w*)(?:\[.*\])? *(?:\|\|)?(?:=(?![=~>])|<< )/).flatten
      return false if tables.empty?

      methods = @source.b.partition(text.b).first.scan(/^(?:def |[ \t]).*/).join("\n")
      tables.any? { |table| methods.match?(/(?<!\w)#{Regexp.escape(table)}\b/) }
    end

    # At the top level, or else in the one class or module of the file's own that has it.
    def find
      main = TOPLEVEL_BINDING
      return main.receiver.method(NAME) if main.receiver.respond_to?(NAME, true)

      value = main.local_variable_defined?(NAME) && main.local_variable_get(NAME) if NAME.match?(/\A[a-z_]/)
      return value if value.is_a?(Proc)

      found = own_modules.filter_map do |one|
        next one.method(NAME) if one.singleton_methods.include?(NAME)

        one.instance_method(NAME) if one.is_a?(Class) && one.method_defined?(NAME, false)
      end
      found.first if found.one?
    end

    def own_modules
      folder = "#{File.dirname(@path)}/"
      names = (Object.constants - @known).select do |name|
        !Object.autoload?(name) && Object.const_source_location(name).first.to_s.start_with?(folder)
      end
      names.map { |name| Object.const_get(name) }.grep(Module).uniq
    end

    def stand_in_for_bundler
      return if defined?(::Bundler)

      %w[set pathname].each { |library| require library } # Programs get these from it unasked.
      gemfile = File.join(File.dirname(@path), "Gemfile")
      bundler = Object.const_set(:Bundler, Module.new)
      bundler.define_singleton_method(:setup) { |*| }
      bundler.define_singleton_method(:require) do |*|
        Gemfile.new.instance_eval(File.read(gemfile), gemfile) if File.file?(gemfile)
      end
      Kernel.define_method(:gemfile) { |*, **, &block| Gemfile.new.instance_eval(&block) }
    end
  end

  module Requiring
    private def require(feature)
      JudgeCall.passes_over?(feature.to_s) ? false : super
    end
  end
  Object.prepend(Requiring)
end

JudgeCall.main
