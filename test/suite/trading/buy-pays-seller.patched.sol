pragma solidity >=0.6.0 <0.8.0;

contract CarLot {
    struct Car {
        address payable owner;
        uint256 price;
        bool available;
    }

    Car[] public cars;

    function advertise(uint256 price) external {
        require(price > 0, "free");
        cars.push(Car(msg.sender, price, true));
    }

    function buy(uint256 index) external payable {
        Car storage car = cars[index];
        require(car.available && msg.value == car.price, "no deal");
        car.available = false;
        address payable payee = car.owner;
        car.owner = msg.sender;
        payee.transfer(msg.value);
    }
}
