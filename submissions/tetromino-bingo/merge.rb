# expect: AC
# Keep each marked cell's group, and join the groups around each new mark. 16 times the sum of
# squared distances from a group's centroid names its shape. Reads data.txt.

SHAPES = { 80 => "I", 56 => "L", 32 => "O", 48 => "S", 44 => "T" }.freeze
WIDTH = 6 # a spare column keeps the end of one row away from the start of the next
CELLS = (0...25).map { |i| i / 5 * WIDTH + i % 5 }.freeze

def shape_of(group)
  axes = group.map { |cell| cell.divmod(WIDTH) }.transpose
  SHAPES.fetch(axes.sum { |axis| axis.sum { |value| (4 * value - axis.sum)**2 } })
end

def prize(card, calls)
  cells = card.tr("/", ",").split(",").map(&:to_i).zip(CELLS).to_h
  groups = {}
  cells.values_at(*calls).compact.each do |cell|
    around = groups.values_at(cell - WIDTH, cell - 1, cell + 1, cell + WIDTH).compact
    group = [cell].union(*around)
    return shape_of(group) if group.size == 4

    group.each { |member| groups[member] = group }
  end
  nil
end

File.open("data.txt") do |file|
  calls = file.readline.split(",").map(&:to_i)
  wins = file.each_line.map { |card| prize(card, calls) }.tally
  puts SHAPES.values.map { |shape| "#{shape}:#{wins.fetch(shape, 0)}" }.join(",")
end
