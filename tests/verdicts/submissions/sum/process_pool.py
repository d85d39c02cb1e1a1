# expect: AC
import multiprocessing

if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool:
        print(sum(pool.map(int, input().split())))
