"""Uses each part of multiprocessing with the start method that the input names. Prints 42."""

import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.pool import ThreadPool
from multiprocessing.shared_memory import SharedMemory


def work(queue, value, array, table, name):
    queue.put(1)
    with value.get_lock():
        value.value += 2
    array[999] = 3
    table["key"] = 4
    memory = SharedMemory(name)
    memory.buf[0] = 5
    memory.close()


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_STACK, (2**29, resource.getrlimit(resource.RLIMIT_STACK)[1]))
    multiprocessing.set_start_method(input())
    queue, memory = multiprocessing.Queue(), SharedMemory(create=True, size=1)
    value, array = multiprocessing.Value("i", 0), multiprocessing.Array("i", 1000)
    with multiprocessing.Manager() as manager:
        table = manager.dict()
        child = multiprocessing.Process(target=work, args=(queue, value, array, table, memory.name))
        child.start()
        child.join()
        total = queue.get() + value.value + array[999] + table["key"] + memory.buf[0]
    memory.close()
    memory.unlink()
    for make_pool in (multiprocessing.Pool, ThreadPool, ProcessPoolExecutor):
        with make_pool(1) as pool:
            total += sum(pool.map(abs, [-4, 5]))
    print(total)
