// expect: RTE
// says: TypeError
null.length;
