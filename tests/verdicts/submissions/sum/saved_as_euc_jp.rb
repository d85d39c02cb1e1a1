# expect: AC
puts "¤³¤¿¤¨".size
