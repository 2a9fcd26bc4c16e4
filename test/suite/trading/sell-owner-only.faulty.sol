pragma solidity >=0.7.0 <0.9.0;

contract LandOffice {
    struct Plot {
        address payable owner;
        uint256 price;
    }

    mapping(uint256 => Plot) public plots;

    function stake(uint256 id) external {
        require(plots[id].owner == address(0), "taken");
        plots[id].owner = payable(msg.sender);
    }

    function setPrice(uint256 id, uint256 price) external {
        require(plots[id].owner != address(0));
        require(price > 0);
        plots[id].price = price;
    }

    function buy(uint256 id) external payable {
        Plot memory plot = plots[id];
        require(plot.price > 0 && msg.value == plot.price);
        plots[id] = Plot(payable(msg.sender), 0);
        plot.owner.transfer(msg.value);
    }
}
