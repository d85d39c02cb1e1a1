# expect: AC
sleep 30 &
echo 3
