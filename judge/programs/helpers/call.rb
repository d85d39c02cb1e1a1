# Call a Ruby file's solve(src). Cases come on descriptor 4 and answers leave on 3.
lambda do
  path, data, protocol = ARGV
  ARGV.replace([data])

  # Ruby defines DATA only for the file that it was started with.
  if (marker = File.binread(path).match(/^__END__\r?\n/))
    Object.const_set(:DATA, File.open(path).tap { |file| file.seek(marker.end(0)) })
  end
  begin
    load path
  rescue SystemExit # A file that checks itself may exit once it has.
  rescue StandardError # Or it may trip over its empty input. Only solve counts.
    raise unless respond_to?(:solve, true)
  end
  abort "The file asks for `judge: function`, but defines no solve(src)." unless respond_to?(:solve, true)

  cases = IO.new(4, "r:UTF-8")
  answers = IO.new(3, "w")
  (protocol == "lines" ? cases.each_line("\n") : [cases.read]).each do |src|
    answers.write(solve(src.delete_suffix("\n")).to_s, "\n")
  end
  answers.flush
  $stdout.flush
  exit!(0) # Skips the at_exit hooks by which test frameworks run.
end.call
